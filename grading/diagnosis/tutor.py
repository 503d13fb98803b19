"""Picks the one thing to tell a student about a failing answer, and the line to look at."""

from dataclasses import replace

from grading.diagnosis.advice import advice_on
from grading.diagnosis.bench import Bench
from grading.diagnosis.first_difference import first_difference
from grading.diagnosis.origin import Origin
from grading.diagnosis.repair import Repair, find_repairs
from grading.diagnosis.rules import RULES
from grading.results import Diagnosis

TRACE = []
# An edit of a higher rank than this is far-fetched. It may mend an answer by luck.
PLAUSIBLE = 3


def first_cause(bench: Bench, known: Diagnosis | None) -> Diagnosis | None:
    """`known` is what a detector saw. It may be a knock-on effect, or lack a line."""
    TRACE.clear()
    if slip := _confirmed_slip(bench):
        TRACE.append(("rule", slip.id, slip.line.number))
        return known if known and known.line and known.line.number == slip.line.number else slip
    known_line = known.line.number if known and known.line else 0
    is_exact = (
        known_line
        and not known.line.text.startswith("def ")
        and known_line not in bench.recording.raised_at
    )
    repairs = find_repairs(bench, PLAUSIBLE - 0.5 if is_exact else 99)
    TRACE.extend((r.kind, r.rank, r.line.number) for r in repairs)
    TRACE.append(bench.steps_left)
    if any(known_line in each.lines for each in repairs) or (is_exact and not repairs):
        return known
    traced = _traced(bench)
    TRACE.append(traced and (traced.id, traced.line.number))
    found = _best(repairs, traced)
    if known is None or found is None or found.line is None:
        return known or found
    if (
        known.line
        and not repairs
        and bench.program.line(known_line).function != found.line.function
    ):
        return known
    return replace(known, line=found.line)


def _confirmed_slip(bench: Bench) -> Diagnosis | None:
    for rule in RULES:
        for site in bench.reached:
            for message, changes in rule.suspect(site, bench.words):
                if bench.may_mend(site, changes) and bench.mends_first(changes):
                    return Diagnosis(rule.id, rule.summary, message, bench.program.line_of(site))
    return None


def _traced(bench: Bench) -> Diagnosis | None:
    origin = Origin(bench)
    if difference := first_difference(bench, origin):
        return difference
    if site := origin.of_failure():
        message = "Follow the example through your code. This is where its outcome is decided."
        return Diagnosis(
            "wrong_outcome", "The outcome is wrong", message, bench.program.line_of(site)
        )
    return None


def _best(repairs: list[Repair], traced: Diagnosis | None) -> Diagnosis | None:
    """Of repairs that are about as likely, take the one that the example's own trail leads to."""
    if not repairs:
        return traced
    trail = traced.line if traced else None
    best = repairs[0]
    if trail:
        best = min(
            repairs,
            key=lambda r: (r.line.number != trail.number, r.line.function != trail.function),
        )
    return advice_on(best.kind, best.line)
