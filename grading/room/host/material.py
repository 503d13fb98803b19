"""What the kit itself gives the projector: a prediction's question, and a mistake's example."""

import json
import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path

from cardlib.learn import find_lessons
from grading.checking.declarations import Lesson

EXAMPLES = Path(__file__).with_name("examples")  # tools/mistake_examples.py writes them
GENERAL = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text(encoding="utf-8"))
_CODE_BLOCK = re.compile(r"```python\n(.*?)\n```", re.DOTALL)


@cache
def questions(lesson: Lesson) -> dict[str, tuple[str, str]]:
    """Each prediction's words and code, from the cell above it in the kit's own notebook."""
    found = {}
    for path in find_lessons():
        cells = json.loads(path.read_bytes())["cells"] if path.stem == lesson.name else []
        for above, source in pairwise("".join(cell["source"]) for cell in cells):
            if asked := re.search(r'check\.predict\("(\w+)"', source):
                section = above.rpartition("## ")[2]
                paragraphs = _CODE_BLOCK.sub("", section).split("\n\n")
                words = [re.sub(r"\*\*| Put .*", "", text) for text in paragraphs if "?" in text]
                found[asked[1]] = "".join(words[-1:]), "".join(_CODE_BLOCK.findall(section)[-1:])
    return {id: found.get(id, (id, "")) for id in found or lesson.predictions}


def example_of(lesson: Lesson, exercise: str, mistake: str) -> dict[str, str]:
    """The `code` that shows a mistake and `why` it is one, as far as the kit has them."""
    known = lesson.exercises[exercise].mistakes if exercise in lesson.exercises else []
    if why := next((item.message for item in known if item.id == mistake), ""):
        path = EXAMPLES / f"{lesson.name}.json"
        examples = json.loads(path.read_bytes()) if path.is_file() else {}
        return {"code": examples.get(f"{exercise}.{mistake}", ""), "why": why}
    return dict(GENERAL.get(mistake, {}))
