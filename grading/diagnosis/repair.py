"""Looks for one small edit that mends an answer. It finds a line, and never earns a point."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from grading.diagnosis.bench import Bench
from grading.diagnosis.expression_edits import expression_edits
from grading.diagnosis.program import Edit, Site
from grading.diagnosis.statement_edits import statement_edits
from grading.results import SourceLine

# Edits that are about as likely as the first one found are tried too, in case they disagree.
CLOSE_BEHIND = 0.5


@dataclass
class Repair:
    kind: str
    line: SourceLine
    cost: float


def find_repairs(bench: Bench, highest_cost: float, only_line: int = 0) -> list[Repair]:
    """The likeliest edits that pass every check, the best first, and at most one for a line."""
    sites = [each for each in bench.suspects if only_line in (0, each.statement.node.lineno)]
    found: list[Repair] = []
    for edit in sorted(_edits(bench, sites), key=lambda edit: edit.cost):
        if bench.steps_left < 0 or edit.cost > highest_cost or (found and only_line):
            break
        line = bench.program.line_of(edit.site)
        is_new = all(line.number != each.line.number for each in found)
        if is_new and bench.may_mend(edit.site, edit.changes) and bench.mends_all(edit.changes):
            found.append(Repair(edit.kind, line, edit.cost))
            highest_cost = min(highest_cost, edit.cost + CLOSE_BEHIND)
    return found


def _edits(bench: Bench, sites: list[Site]) -> Iterator[Edit]:
    program, words = bench.program, bench.words
    for site in sites:
        doubt = _doubt(site, bench)
        for edit in (*expression_edits(site, words), *statement_edits(site, program, words)):
            edit.cost += doubt
            yield edit


def _doubt(site: Site, bench: Bench) -> float:
    """A line that raised is likelier to be at fault, and one that did not run is less so."""
    statement = site.statement.node
    if isinstance(statement, ast.FunctionDef | ast.ClassDef) or site.function is None:
        return 0.5
    if statement.lineno in bench.raised_at:
        return -0.5
    return 0 if statement.lineno in bench.recording.lines else 1
