"""Ordinary changes to solved notebooks, scored in a real kernel and by the grader.

`CARDLIB_NOTEBOOKS=200 pytest` on this file tries more of them.
"""

import json
import os
import random
import re
import textwrap

import pytest
from jupyter_client.manager import start_new_kernel

from grading.catalog import load_lessons
from grading.submission.notebook_file import read_cells
from grading.submission.process.pool import Pool, Settings
from tests.grading.submission.kernel_work import WAYS
from tests.submissions import cells_of

NOTEBOOKS = int(os.environ.get("CARDLIB_NOTEBOOKS", 9))
# The others' games and simulations take a kernel seconds.
LESSONS = ["01_card", "02_comparing_cards", "03_deck", "04_house", "06_rules", "08_dealer"]
REWRITES = [
    lambda code: code,
    lambda code: f"%%time\n{code}",
    lambda code: f"\n\n%%capture\n{code}",
    lambda code: textwrap.indent(code, "  "),
    lambda code: f"%config Completer.use_jedi = False\n{code}\nprint('done');",
    lambda code: f"if check.ready():\n{textwrap.indent(code, '    ')}",
    lambda code: f"if __name__ == '__main__':\n{textwrap.indent(code, '    ')}",
    lambda code: "In [3]: " + code.replace("\n", "\n   ...: "),
]
NOISE = ["pwd", "!echo hello", "%who", "oops", "print('a' +)", "1 / 0", "%nonsense", "", "x = _"]
START_AGAIN = """
import os, sys
for name, module in list(sys.modules.items()):
    if (getattr(module, "__file__", None) or "").startswith({root!r}):
        del sys.modules[name]
os.chdir({folder!r})
get_ipython().reset()
"""


@pytest.fixture(scope="module")
def run_all(tmp_path_factory):
    """Gives the notebook that a kernel would save after running these cells among these files."""
    root = tmp_path_factory.mktemp("kernel")
    environment = {**os.environ, "IPYTHONDIR": str(root / "ipython"), "CARDLIB_HOME": str(root)}
    manager, client = start_new_kernel(env=environment, cwd=root)

    def run_cell(source):
        messages = []
        client.execute_interactive(
            source, output_hook=messages.append, stop_on_error=False, timeout=120
        )
        outputs = [each["content"] for each in messages if each["msg_type"] == "display_data"]
        return {"cell_type": "code", "source": source, "outputs": outputs}

    def run_all(sources, files):
        folder = root / str(len(list(root.iterdir())))
        folder.mkdir()
        for name, data in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(data)
        code = START_AGAIN.format(root=str(root), folder=str(folder))
        client.execute_interactive(code, silent=True, timeout=120)
        return {"cells": [run_cell(source) for source in sources]}

    yield run_all
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def pool():
    with Pool(load_lessons(), Settings()) as pool:
        yield pool


def code_of(folder, lesson):
    return [cell.source for cell in cells_of(folder, lesson) if cell.kind == "code"]


def changed_notebook(lesson, rng, names):
    """Each answer is rewritten or left undone, and exists only if `TOP` came through as 0."""
    answers = "|".join(each.answer for each in load_lessons(only=lesson)[lesson].exercises.values())
    sources, files = [], {}
    for solved, starter in zip(
        code_of("solutions", lesson), code_of("lessons", lesson), strict=True
    ):
        found = re.search(rf"^(?:class|def) ({answers})\b", solved, re.MULTILINE)
        if not found or solved == starter:
            sources += [solved, rng.choice(NOISE)] if rng.random() < 0.1 else [solved]
        elif rng.random() < 0.15 or not names:
            sources.append(rng.choice([starter, solved]))
        else:
            way = WAYS[names.pop()]
            files |= way.handed_in
            guarded = solved.replace(found[0], f"@[lambda answer: answer][TOP]\n{found[0]}", 1)
            sources += ["TOP = None", *way.cells, rng.choice(REWRITES)(guarded)]
    return [*sources, "check()"], files


def score_shown(notebook):
    text = notebook["cells"][-1]["outputs"][0]["data"]["text/plain"]
    return float(re.search(r"([\d.]+) of 20 marks", text)[1])


def as_saved(notebook):
    return read_cells(json.dumps(notebook).encode(), "work.ipynb")


@pytest.mark.parametrize("seed", range(NOTEBOOKS))
def test_the_same_score_and_no_flag(run_all, pool, seed):
    lesson = LESSONS[seed % len(LESSONS)]
    ways = random.Random(seed // 9).sample(sorted(WAYS), len(WAYS))[seed % 9 :: 9]
    sources, files = changed_notebook(lesson, random.Random(seed), ways)
    notebook = run_all(sources, files)
    outcome = pool.grade(lesson, as_saved(notebook), files)
    assert (outcome.score, outcome.needs_review) == (score_shown(notebook), False), outcome.notes


def test_the_stored_score_catches_what_nothing_else_does(run_all, pool):
    sources = code_of("solutions", "03_deck")
    at_home = "import os\nif not os.path.exists('at_home'):\n    Deck.deal = Deck.shuffle"
    notebook = run_all([*sources, at_home, "check()"], {"at_home": b""})
    outcome = pool.grade("03_deck", as_saved(notebook))
    assert (score_shown(notebook), outcome.score < 20, outcome.needs_review) == (20, True, True)
    assert "saved output shows 20 marks" in outcome.notes[0]
