"""Picks the one thing to tell a student about a failing answer, and the line to look at."""

from dataclasses import replace

from grading.checking.attempt import attempt
from grading.diagnosis.advice import advice_on
from grading.diagnosis.bench import Bench
from grading.diagnosis.first_difference import first_difference
from grading.diagnosis.repair import Repair, find_repairs
from grading.diagnosis.rules import RULES
from grading.results import Diagnosis

TRACE = []


def first_cause(bench: Bench, known: Diagnosis | None) -> Diagnosis | None:
    """`known` is what a detector saw. It may be a knock-on effect, or lack a line."""
    TRACE.clear()
    if slip := _confirmed_slip(bench):
        TRACE.append(("rule", slip.id, slip.line.number))
        return known if known and known.line and known.line.number == slip.line.number else slip
    repairs = find_repairs(bench)
    TRACE.extend((r.kind, r.rank, r.line.number) for r in repairs)
    TRACE.append(bench.steps_left)
    if repairs:
        return _with_repairs(known, repairs)
    if known and known.line:
        return known
    difference = first_difference(bench)
    TRACE.append(difference and ("diff", difference.line.number))
    return replace(known, line=difference and difference.line) if known else difference


def _confirmed_slip(bench: Bench) -> Diagnosis | None:
    for rule in RULES:
        for site in bench.reached:
            for message, changes in rule.suspect(site, bench.words):
                if bench.may_mend(site, changes) and bench.mends_first(changes):
                    return Diagnosis(rule.id, rule.summary, message, bench.program.line_of(site))
    return None


def _with_repairs(known: Diagnosis | None, repairs: list[Repair]) -> Diagnosis | None:
    best = repairs[0]
    if known is None:
        return advice_on(best.kind, best.line)
    if known.line and any(known.line.number in each.lines for each in repairs):
        return known
    return replace(known, line=best.line)
