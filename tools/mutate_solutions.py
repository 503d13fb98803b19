"""Measures how many small faults in the solutions the checks catch.

Usage: python tools/mutate_solutions.py [03_deck ...]

Each mutant is a solution with one change between its SOLUTION markers. It is caught when it
loses points. A survivor that changes no behaviour that the lesson specifies can be listed in
tools/equivalent_mutants/LESSON.toml, as `"the line printed here" = "the reason"`.
"""

import ast
import copy
import sys
import tomllib
import warnings
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from grading.catalog import built_in_names, find_lesson  # noqa: E402
from tests.programs import check_program, code_cells  # noqa: E402

TARGET = 0.98
SWAPS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}


def changed(node: ast.AST, **fields: object) -> ast.AST:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def variants(node: ast.AST) -> Iterator[ast.AST]:
    """Every one-step change to this piece of syntax."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(value)):
            yield ast.Constant(f"X{value}")
        case ast.Constant(value=None):
            yield ast.Constant(0)
        case ast.Compare():
            for index, operator in enumerate(node.ops):
                for swap in SWAPS[type(operator)]:
                    yield changed(node, ops=[*node.ops[:index], swap(), *node.ops[index + 1 :]])
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=swap()) for swap in SWAPS.get(type(node.op), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Call(func=ast.Name(id="list" | "tuple" | "sorted" | "set"), args=[argument]):
            yield argument
        case ast.Call(args=[first, second]):
            yield changed(node, args=[second, first])
        case ast.If() | ast.IfExp():
            yield from (changed(node, test=ast.Constant(value)) for value in (True, False))
        case ast.While():
            yield ast.If(node.test, node.body, [])
        case ast.Assign(value=value) if ast.unparse(value) != "None":
            yield changed(node, value=ast.Constant(None))
    if isinstance(node, ast.BoolOp):
        yield from node.values
    if isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=node.lineno)
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Raise | ast.Break):
        yield ast.Pass()


def places(node: ast.AST, owner: str = "") -> Iterator[tuple[ast.AST, str]]:
    """Each piece of syntax with its function. Docstrings and error messages are only wording."""
    owner = node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else owner
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield node, owner
    if not isinstance(node, ast.Raise):
        for child in ast.iter_child_nodes(node):
            yield from places(child, owner)


class Replace(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(cell: str) -> Iterator[tuple[str, str]]:
    lines = cell.split("\n")
    inside, marked = False, set()
    for number, line in enumerate(lines, start=1):
        inside = "BEGIN SOLUTION" in line or (inside and "END SOLUTION" not in line)
        marked |= {number} if inside else set()
    for index, (node, owner) in enumerate(places(ast.parse(cell))):
        if getattr(node, "lineno", 0) not in marked:
            continue
        for choice in range(len(list(variants(node)))):
            tree = ast.parse(cell)
            old = list(places(tree))[index][0]
            new = list(variants(old))[choice]
            before, after = (ast.unparse(each).split("\n")[0] for each in (old, new))
            label = f"{owner} | {lines[node.lineno - 1].strip()} | {before} -> {after}"
            yield label.replace('"', "'"), ast.unparse(Replace(old, new).visit(tree))


def defines(cell: str, name: str) -> bool:
    return any(
        isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name == name
        for node in ast.parse(cell).body
    )


def measure(lesson: str) -> tuple[int, int, int]:
    """Count the mutants that are caught, that survive, and that are listed as equivalent."""
    listing = ROOT / "tools" / "equivalent_mutants" / f"{lesson}.toml"
    reasons = tomllib.loads(listing.read_text("utf-8")) if listing.exists() else {}
    cells = [
        cell
        for cell in code_cells("solutions", lesson)[1:]
        if "BEGIN SOLUTION" in cell and "check." not in cell
    ]
    # A bot that plays differently can still be a good bot, so only classes have one right way.
    exercises = [
        each
        for each in find_lesson(lesson, ROOT).exercises.values()
        if any(isinstance(reference, type) for reference in each.references)
    ]

    def passes(answers: list[str], ids: list[str]) -> bool:
        try:
            return all(check_program(lesson, id, "\n".join(answers)).passed for id in ids)
        except Exception:
            return False  # the cell itself fails

    answers = [
        cell for cell in cells if any(defines(cell, exercise.answer) for exercise in exercises)
    ]
    caught = survived = equivalent = 0
    for index, cell in enumerate(answers):
        ids = [each.id for each in exercises if defines(cell, each.answer)]
        if not passes(answers, ids):
            sys.exit(f"{lesson}: the solution itself fails {ids}")
        for label, mutant in mutants(cell):
            if not passes([*answers[:index], mutant, *answers[index + 1 :]], ids):
                caught += 1
            elif label in reasons:
                equivalent += 1
            else:
                survived += 1
                print(f'  survived: "{label}"')
    return caught, survived, equivalent


def main() -> None:
    warnings.simplefilter("ignore", SyntaxWarning)  # mutants such as `x is 0`
    all_caught = all_survived = all_equivalent = 0
    for lesson in sys.argv[1:] or built_in_names():
        caught, survived, equivalent = measure(lesson)
        print(f"{lesson}: {caught} caught, {survived} survived, {equivalent} equivalent")
        all_caught += caught
        all_survived += survived
        all_equivalent += equivalent
    total = all_caught + all_survived
    print(f"Caught {all_caught} of {total}, leaving out {all_equivalent} equivalent mutants.")
    sys.exit(not total or all_caught < TARGET * total)


if __name__ == "__main__":
    main()
