"""Picks the one thing to tell a student about a failing answer, and the line to look at."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from grading.diagnosis.advice import advice_on
from grading.diagnosis.bench import Bench
from grading.diagnosis.crashes import explain_crash
from grading.diagnosis.first_difference import first_difference
from grading.diagnosis.origin import Origin
from grading.diagnosis.repair import Repair, find_repairs
from grading.diagnosis.rules import RULES
from grading.results import Diagnosis, SourceLine

# An edit of a higher cost than this is far-fetched, and may mend an answer by luck.
PLAUSIBLE = 2.5
_ONLY_A_START = "The line below may be right, but it is a good place to start."


class Cause(NamedTuple):
    diagnosis: Diagnosis | None
    explains_all: bool = False  # every other failure is a knock-on effect


def first_cause(bench: Bench, known: Diagnosis | None) -> Cause:
    """`known` is what a detector saw. It may be a knock-on effect, or lack a line."""
    if known and known.id == "method_outside_class":
        return Cause(known)  # the search sees only the class, and the fault is outside it
    named = known.line if known else None
    if slip := _confirmed_slip(bench):
        agrees = named and slip.diagnosis and _same_place(named, slip.diagnosis.line)
        return slip._replace(diagnosis=known) if agrees else slip

    if bench.failed[0].check.id in bench.trial.exercise.targets:
        return Cause(known)

    # A `def` is vague, and a line that raised is often a victim. Any other needs strong evidence.
    is_exact = bool(named and not _is_vague(named) and named.number not in bench.raised_at)
    traced = None if is_exact else _traced(bench)
    lead = named if is_exact else traced.line if traced else None
    repairs = find_repairs(bench, PLAUSIBLE + 1, lead.number) if lead else []
    repairs = repairs or find_repairs(bench, PLAUSIBLE - 0.5 if is_exact else math.inf)
    if not repairs:
        return Cause(_with_line(bench, known, traced))
    if known and named and any(_same_place(named, each.line) for each in repairs if is_exact):
        return Cause(known, explains_all=True)
    best = _nearest(repairs, lead)
    if known and best.cost > PLAUSIBLE and _is_elsewhere(bench, named, best.line):
        return Cause(_with_line(bench, known, traced))
    if best.kind == "missing_step" and lead and not _is_elsewhere(bench, lead, best.line):
        # An added line may only undo the fault.
        return Cause(_with_line(bench, known, traced), explains_all=True)
    advice = advice_on(best.kind, best.line)
    if best.kind == "copy" and best.line.number in bench.raised_at:
        # `list(...)` stops many errors, and few of those come from sharing.
        advice = explain_crash(bench.words.error_text, best.line) or advice_on(
            "conversion", best.line
        )
    is_knock_on = _is_elsewhere(bench, named, best.line) and is_exact
    return Cause(replace(known, line=best.line) if known and not is_knock_on else advice, True)


def _confirmed_slip(bench: Bench) -> Cause | None:
    for rule in RULES:
        for site in bench.reached:
            for message, changes in rule.suspect(site, bench.words):
                if bench.may_mend(site, changes) and bench.mends_first(changes):
                    line = bench.program.line_of(site)
                    is_detour = line.number not in bench.raised_at and bench.avoids_crash(changes)
                    if is_detour and not bench.mends_all(changes):
                        continue  # the line that raised may be as wrong as ever
                    slip = Diagnosis(rule.id, rule.summary, message, line)
                    return Cause(slip, len(bench.failed) == 1 or bench.mends_all(changes))
    return None


def _traced(bench: Bench) -> Diagnosis | None:
    origin = Origin(bench)
    if difference := first_difference(bench, origin):
        return difference
    if site := origin.of_failure():
        line = bench.program.line_of(site)
        if bench.raised_at and (crash := explain_crash(bench.words.error_text, line)):
            return crash
        message = (
            f"The cause is not clear. {_ONLY_A_START} Print the values that it uses. Is one of "
            "them wrong, or is a step missing?"
        )
        return Diagnosis("wrong_outcome", "The outcome is wrong", message, line)
    return None


def _with_line(bench: Bench, known: Diagnosis | None, traced: Diagnosis | None) -> Diagnosis | None:
    """A trail can give a known mistake its line, or turn a whole method into one line of it."""
    if known is None or traced is None or traced.line is None:
        return known or traced
    if known.line and not _is_vague(known.line):
        return known
    if known.line and _is_elsewhere(bench, known.line, traced.line):
        site = Origin(bench).last_run_in(bench.program.line(known.line.number).function)
        return replace(known, line=bench.program.line_of(site)) if site else known
    if known.line is None and traced.id == "wrong_outcome" and not bench.raised_at:
        known = replace(known, message=f"{known.message} {_ONLY_A_START}")
    return replace(known, line=traced.line)


def _nearest(repairs: list[Repair], lead: SourceLine | None) -> Repair:
    """Of repairs that are about as likely, take the one that the example's own trail leads to."""
    if lead is None:
        return repairs[0]
    return min(
        repairs,
        key=lambda each: (not _same_place(lead, each.line), each.line.function != lead.function),
    )


def _is_vague(line: SourceLine) -> bool:
    """A `def` line stands for its whole method, unless it makes a default that all calls share."""
    return line.text.startswith("def ") and not re.search(r"=\s*(\w+\(|\[|\{)", line.text)


def _same_place(first: SourceLine, second: SourceLine | None) -> bool:
    return second is not None and first.number == second.number


def _is_elsewhere(bench: Bench, first: SourceLine | None, second: SourceLine) -> bool:
    return first is not None and bench.program.line(first.number).function != second.function
