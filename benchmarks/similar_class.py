"""A made-up class for benchmarks/similar.py. Every answer in it is model-written or generated.

An independent student starts each exercise from one of the answers in benchmarks/answers, or from
the solution, takes about half of its methods from other answers, and rewrites it all with habits,
names, messages and comments of their own. Mixed methods need not run together: nothing is run.
"""

import ast
import random
import re
import tomllib
from pathlib import Path

from grading.catalog import find_lesson
from grading.results import CheckResult, ExerciseResult, Grade
from tools.refresh_lessons import solution_code

ROOT = Path(__file__).parent.parent
OBVIOUS_SHARE = 0.3  # of the answers start from the solution
NAMES = (
    "result answer value item current thing temp data count number stuff each element found "
    "my_list things output store running so_far kept piece entry one next_one bunch holder"
)
MESSAGES = ["not allowed", "you cannot do that", "bad value", "this is not valid", "no way"]
VERBS = ["check", "get", "make", "return", "update", "find", "go through", "now do", "handle"]
ENDINGS = ["", "", "", "first", "here", "if needed", "for later", "again", "one by one"]
COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__")
IDLE_LINES = ["unused = 0", "debug = False", "log = []", "assert True", "note = None"]

# Ways to say the same thing, as a pattern for a line and what replaces it.
HABITS = [
    (r"^( *)([\w.]+) ([-+])= (.+)$", r"\1\2 = \2 \3 \4"),
    (r"^( *)([\w.]+) = \2 ([-+]) (.+)$", r"\1\2 \3= \4"),
    (r"^( *)return (.*[(+].*)$", r"\1result = \2\n\1return result"),
    (r"^( *)return (.* (?:==|>|<|<=|in) .*)$", r"\1if \2:\n\1    return True\n\1return False"),
    (
        r"^( *)return (.* (?:==|>|<|<=|in) .*)$",
        r"\1if \2:\n\1    return True\n\1else:\n\1    return False",
    ),
    (r"^( *(?:el)?if [\w.]+(?:\(\))?):$", r"\1 == True:"),
    (r"^( *(?:el)?if) not ([\w.]+\(\)):$", r"\1 \2 == False:"),
    (r" is None", " == None"),
    (r" == None", " is None"),
    (r"len\(([\w.]+)\) == 0", r"not \1"),
    (r"len\(([\w.]+)\) == 0", r"\1 == []"),
    (r"if ([\w.]+) > (\w+):", r"if \2 < \1:"),
    (r"if ([\w.]+) == ('?\w+'?):", r"if \2 == \1:"),
    (r" > (21|31)\b", lambda found: f" >= {int(found[1]) + 1}"),
    (r"if ([\w.]+) not in ([\w.]+):", r"if not \1 in \2:"),
    (
        r"^( *)for (\w+) in ([\w.]+):$",
        r"\1for index in range(len(\3)):\n\1    \2 = \3[index]",
    ),
    (r"= list\(([\w.]+)\)$", r"= [item for item in \1]"),
    (r"^( *)([\w.]+) = list\((\w+)\)$", r"\1\2 = []\n\1for item in \3:\n\1    \2.append(item)"),
    (r"^( *)([\w.]+)\.append\((\w+)\)$", r"\1\2 += [\3]"),
    (r"= \[\]$", "= list()"),
    (r"^( *)raise (\w+)\(.*\)$", r"\1raise \2"),
    (r"^( *)if (.* and .*):$", r"\1holds = \2\n\1if holds:"),
    (r"^( *def __init__\(.*\)):$", r"\1 -> None:"),
]


def answers_in(writers: list[int], lesson: str) -> list[dict[str, str]]:
    paths = sorted((ROOT / "benchmarks" / "answers").glob(f"*/{lesson}.toml"))
    tables = [tomllib.loads(path.read_text("utf-8"))["answer"] for path in paths]
    return [answer for table in tables for answer in table if answer["writer"] in writers]


def grade_of(student: str, lesson: str, code: dict[str, str]) -> Grade:
    checks = [CheckResult("made_up", "", 1, "passed")]
    exercises = [ExerciseResult(id, id, checks, text) for id, text in code.items()]
    return Grade(student, lesson, "graded", 0, 0, exercises=exercises, file=f"{student}.ipynb")


class Writer:
    def __init__(self, lesson: str, writers: list[int], rng: random.Random) -> None:
        self.rng = rng
        self.solution = solution_code(ROOT / "solutions" / f"{lesson}.ipynb")
        exercises = find_lesson(lesson, ROOT).exercises.values()
        checks = " ".join(check.source for each in exercises for check in each.checks)
        self._asked_for = set(re.findall(r"\.(\w+)", checks))  # to rename these would cost marks
        self._pool: dict[str, list[str]] = {}
        for answer in answers_in(writers, lesson):
            if answer["exercise"] in self.solution:
                self._pool.setdefault(answer["exercise"], []).append(answer["code"])
        self.exercises = [id for id in self.solution if id in self._pool]

    def independent(self) -> dict[str, str]:
        share = self.rng.choice([0, 0.1, 0.2, 0.3, 0.4])  # some students have no habit at all
        habits = [habit for habit in HABITS if self.rng.random() < share]
        talkative = self.rng.choice([0, 0, 0.1, 0.3])
        code = {}
        ids = self.exercises
        stops_early = self.rng.random() < 0.1
        for id in ids[: self.rng.randint(1, len(ids))] if stops_early else ids:
            text = self._renamed(ast.unparse(self._mixed(id)), share=0.3)
            for pattern, new in habits:
                text = re.sub(pattern, new, text, flags=re.MULTILINE)
            code[id] = self._commented(text, talkative)
        return code

    def disguised(self, code: str, rewrites: int = 0) -> str:
        """New names, messages, comments, layout and order, and then some lines said another way."""
        tree = ast.parse(code).body[-1]
        if isinstance(tree, ast.ClassDef):
            self.rng.shuffle(tree.body)
        text = self._renamed(ast.unparse(tree), share=1)
        for pattern, new in self.rng.sample(HABITS, len(HABITS)):
            if rewrites:
                text, done = re.subn(pattern, new, text, count=1, flags=re.MULTILINE)
                rewrites -= done
        text = re.sub(r"(?m)^ +", lambda indent: indent[0][::2], text).replace(" = ", "=")
        return self._commented(text.replace("\n\n", "\n\n\n"), 0.2)

    def dressed_up(self, code: str) -> str:
        """A disguise, and then annotations, docstrings, brackets, tabs and an unused method."""
        tree = ast.parse(self.disguised(code))
        if isinstance(tree.body[-1], ast.ClassDef):
            tree.body[-1].body += ast.parse("def debug(self):\n    print(vars(self))").body
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef):
                docstring = f"{self.rng.choice(VERBS)} the {node.name.strip('_')}."
                node.body.insert(0, ast.Expr(ast.Constant(docstring)))
                for parameter in node.args.args:
                    parameter.annotation = ast.Name("object")
        text = re.sub(r"(?m)^( *(?:if|elif|while)) (.*):$", r"\1 (\2):", ast.unparse(tree))
        text = re.sub(r"(?m)^( *return) (.+)$", r"\1 (\n\2\n)", text)
        return self._commented(text.replace("    ", "\t"), 0.1)

    def padded(self, code: str) -> str:
        """A disguise, and then a line that does nothing in about half of the functions."""
        tree = ast.parse(self.disguised(code))
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and self.rng.random() < 0.5:
                node.body[:0] = ast.parse(self.rng.choice(IDLE_LINES)).body
        return ast.unparse(tree)

    def _draw(self, id: str) -> ast.stmt:
        if self.rng.random() < OBVIOUS_SHARE:
            return _definition(self.solution[id])
        return _definition(self.rng.choice(self._pool[id]))

    def _mixed(self, id: str) -> ast.stmt:
        answer = self._draw(id)
        for index, method in enumerate(answer.body if isinstance(answer, ast.ClassDef) else []):
            if isinstance(method, ast.FunctionDef) and self.rng.random() < 0.5:
                others = {getattr(each, "name", ""): each for each in self._draw(id).body}
                answer.body[index] = others.get(method.name, method)
        return answer

    def _renamed(self, code: str, share: float) -> str:
        tree = ast.parse(code)
        new = {node.name: node.name for node in tree.body}
        unused = self.rng.sample(NAMES.split(), len(NAMES.split()))
        for node in ast.walk(tree):
            match node:
                case (
                    ast.Name(id=name, ctx=ast.Store())
                    | ast.Attribute(attr=name, ctx=ast.Store())
                    | ast.arg(arg=name)
                    | ast.FunctionDef(name=name)
                ) if name not in new and name != "self" and not name.endswith("__"):
                    keep = name in self._asked_for or not unused or self.rng.random() > share
                    new[name] = name if keep else unused.pop()
        instances = {"self"} | {
            parameter.arg
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef) and node.name in COMPARISONS
            for parameter in node.args.args
        }
        for node in ast.walk(tree):
            match node:
                case ast.Name(id=name):
                    node.id = new.get(name, name)
                case ast.arg(arg=name):
                    node.arg = new.get(name, name)
                case ast.FunctionDef(name=name):
                    node.name = new.get(name, name)
                    if ast.get_docstring(node) and len(node.body) > 1:
                        del node.body[0]
                case ast.ClassDef() if ast.get_docstring(node) and len(node.body) > 1:
                    del node.body[0]
                case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in instances:
                    node.attr = new.get(name, name)
                case ast.Raise(exc=ast.Call() as error):
                    error.args = [ast.Constant(self.rng.choice(MESSAGES))]
        return ast.unparse(tree)

    def _commented(self, code: str, share: float) -> str:
        lines = code.split("\n")
        for index, line in enumerate(lines):
            if (words := re.findall(r"[a-z]{4,}", line)) and self.rng.random() < share:
                verb, word, ending = map(self.rng.choice, (VERBS, words, ENDINGS))
                lines[index] += f"  # {verb} the {word} {ending}".rstrip()
        return "\n".join(lines)


def _definition(code: str) -> ast.stmt:
    kinds = ast.ClassDef | ast.FunctionDef
    return [node for node in ast.parse(code).body if isinstance(node, kinds)][-1]
