"""Ways in which a student's notebook comes by a constant, `TOP`, which is always 0."""

from dataclasses import dataclass, field

from tests.submissions import DECK

WITH_TOP = DECK.replace("pop(0)", "pop(TOP)")


@dataclass
class Way:
    cells: list[str]
    files: dict[str, str] = field(default_factory=dict)

    @property
    def handed_in(self):
        return {name: text.encode() for name, text in self.files.items()}


def way(*cells, **files):
    return Way(list(cells), files.get("files", {}))


PLAIN_WAYS = {
    "helper": way("from helpers import TOP", files={"helpers.py": "TOP = 0"}),
    "package": way(
        "from kit.rules import TOP",
        files={
            "kit/__init__.py": "",
            "kit/a.py": "A = 0",
            "kit/rules.py": "from .a import A as TOP",
        },
    ),
    "data file": way("TOP = int(open('data/top.txt').read())", files={"data/top.txt": "0"}),
    "data beside a helper": way(
        "from lib.top import TOP",
        files={
            "lib/top.py": "TOP = int(open(__file__.replace('top.py', 'n')).read())",
            "lib/n": "0",
        },
    ),
    "a helper named as one of Python's": way(
        "import colorsys\nTOP = int(colorsys.ONE_THIRD)", files={"colorsys.py": "1 / 0"}
    ),
    "a module written by Python": way(
        "with open('made.py', 'w') as file:\n    file.write('TOP = 0')\nfrom made import TOP"
    ),
    "a call under ready": way("if check.ready():\n    TOP = min(0, 1)"),
    "a loop under ready": way(
        "tops = []",
        "if check.ready():\n    for n in range(2):\n        tops.append(n)",
        "TOP = tops[0]",
    ),
    "a function called under ready": way(
        "TOP = 3\ndef set_up():\n    global TOP\n    TOP = 0", "if check.ready():\n    set_up()"
    ),
    "a list filled under ready": way(
        "tops = [3]\ndef fill(items):\n    items[0] = 0",
        "if check.ready():\n    fill(tops)",
        "TOP = tops[0]",
    ),
    "else under ready": way("if not check.ready():\n    TOP = 3\nelse:\n    TOP = 0"),
    "ready kept in a variable": way("ok = check.ready()", "TOP = 0 if ok else 3"),
    "ready and more": way("wanted = True", "if wanted and check.ready():\n    TOP = 0"),
    "never ready": way("TOP = 0", "if check.ready('no such exercise'):\n    TOP = 3"),
}
SHELL_WAYS = {
    "In prompt": way("In [7]: TOP = 0"),
    "continued prompts": way("In [7]: def top():\n   ...:     return 0\n   ...: TOP = top()"),
    "Python prompts": way(">>> for TOP in [0]:\n...     pass"),
    "_": way("3 - 3", "print('nothing')\nNone", "display(5)", "7;", "TOP = _"),
    "__": way("1 - 1", "5", "TOP = __"),
    "Out": way("2 - 2", "# a comment counts as a cell", "TOP = Out[len(In) - 3]"),
    "_i": way("0", "TOP = int(_i)"),
    "await": way(
        "import asyncio\nasync def top():\n    await asyncio.sleep(0)\n    return 0",
        "TOP = await top()",
    ),
    "a task": way(
        "import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 0))", "TOP = await task"
    ),
    "%run": way("%%writefile tools.py\nif __name__ == '__main__':\n    TOP = 0", "%run tools.py"),
    "run without %": way("run given.py", files={"given.py": "TOP = 0"}),
    "%run -i": way("n = 1", "%run -i less.py", files={"less.py": "TOP = n - 1"}),
    "%%writefile -a": way(
        "%%writefile two.py\nA = 0\n", "%%writefile -a two.py\nTOP = A\n", "from two import TOP"
    ),
    "%%writefile in a new folder": way(
        "!mkdir -p game", "%%writefile game/top.py\nTOP = 0", "from game.top import TOP"
    ),
    "a module rewritten": way(
        "%%writefile again.py\nTOP = 3",
        "import again",
        "%%writefile again.py\nTOP = 0  # mended",
        "import importlib\nTOP = importlib.reload(again).TOP",
    ),
    "%store": way("TOP = 0\n%store TOP\nTOP = 3", "%store -r TOP"),
    "%cd": way("%cd inner", "from deep import TOP", "%cd ..", files={"inner/deep.py": "TOP = 0"}),
    "%env": way("%env TOP_CARD=0", "import os\nTOP = int(os.environ['TOP_CARD'])"),
    "%time": way("%time TOP = 0"),
    "%%capture": way("%%capture printed\nprint(0)", "TOP = int(printed.stdout)"),
    "%timeit": way("timing = %timeit -o -n 2 -r 1 pass", "TOP = int(timing.best)"),
    "a variable named as a magic": way(
        "%pwd", "def run(n):\n    global TOP\n    TOP = n", "run(0)"
    ),
}
WAYS = PLAIN_WAYS | SHELL_WAYS
