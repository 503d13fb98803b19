"""Gathers the candidates for the cause of a failure, the cheapest to find first."""

from collections.abc import Iterator
from dataclasses import replace

from grading.diagnosis.bench import Bench
from grading.diagnosis.candidates import Candidate, Proof, Voice
from grading.diagnosis.crashes import explain_crash
from grading.diagnosis.first_difference import first_difference
from grading.diagnosis.loops import faulty_loops, idle_blocks
from grading.diagnosis.lost_values import lost_values, wrong_kind_returned
from grading.diagnosis.origin import Origin
from grading.diagnosis.program import Site
from grading.diagnosis.repair import Search
from grading.results import Diagnosis

_UNCLEAR = "The cause is not clear. Print the values that the line below uses, and check each."


def candidates_on(bench: Bench, known: list[Candidate]) -> list[Candidate]:
    """`known` is what the detectors saw. It may be a knock-on effect, or lack a line."""
    origin = Origin(bench)
    is_a_target = bench.failed[0].check.id in bench.trial.exercise.targets
    search = Search(bench, [*known, *([] if is_a_target else _traced(bench, origin, known))])
    search.try_rules()
    if not is_a_target:
        search.try_edits(origin)
        search.try_pairs()
        search.found += idle_blocks(bench)
    return search.found


def _traced(bench: Bench, origin: Origin, known: list[Candidate]) -> Iterator[Candidate]:
    """What the recording of the example shows, with no edit tried."""
    yield from explain_crash(bench, origin)
    yield from first_difference(bench, origin)
    yield from faulty_loops(bench)
    yield from lost_values(bench)
    yield from wrong_kind_returned(bench)
    site, symptom = origin.of_failure(), next(iter(known), None)
    if symptom and symptom.proof is Proof.SYMPTOM:
        if symptom.line:  # the `def` of the method that its probe found at fault
            method = bench.program.function_at(symptom.line.number)
            is_inside = site and site.function is method
            site = site if is_inside else origin.last_run_in(method)
            is_sure = is_inside or site is None or _is_whole_method(site)
            yield _placed(symptom, bench, site, bool(is_sure))
        elif site:
            yield _placed(symptom, bench, site, symptom.reads_error and bool(bench.raised_at))
    if site:
        line = bench.program.line_of(site)
        unclear = Diagnosis("wrong_outcome", "The outcome is wrong", _UNCLEAR, line)
        yield Candidate(unclear, Proof.TRAIL, Voice.TRAIL)


def _is_whole_method(site: Site) -> bool:
    return site.holder is site.function and len(site.block) == 1


def _placed(symptom: Candidate, bench: Bench, site: Site | None, is_sure: bool) -> Candidate:
    """A known mistake on the line that the recording leads to. It is sure if the two agree."""
    words = replace(symptom.diagnosis, line=bench.program.line_of(site) if site else symptom.line)
    proof = Proof.TRACED if is_sure else Proof.TRAIL
    return Candidate(words, proof, Voice.KNOWN_MISTAKE, cost=-1)
