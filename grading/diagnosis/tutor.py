"""Gathers the candidates for the cause of a failure, the cheapest to find first."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grading.diagnosis.bench import Bench
from grading.diagnosis.candidates import Candidate, Proof, Voice
from grading.diagnosis.crashes import explain_crash
from grading.diagnosis.first_difference import first_difference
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
    return search.found


def _traced(bench: Bench, origin: Origin, known: list[Candidate]) -> Iterator[Candidate]:
    """What the recording of the example shows, with no edit tried."""
    yield from explain_crash(bench, origin)
    yield from first_difference(bench, origin)
    yield from _loop_of_one_pass(bench)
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


def _loop_of_one_pass(bench: Bench) -> Iterator[Candidate]:
    """A `for` in which every way leads to a `return`. The last of them is the one too many."""
    for site in bench.reached if not bench.raised_at else ():
        is_loop = isinstance(site.node, ast.For) and bench.has_run(site)
        if is_loop and (last := _sure_return(site.node.body)):
            message = (
                f"Every way through the loop of line {site.node.lineno} ends in a `return`, so it "
                "never reaches a second item. Which answer has to wait until the loop is over?"
            )
            line = bench.program.line(last.lineno)
            words = Diagnosis("loop_of_one_pass", "A loop always ends at once", message, line)
            yield Candidate(words, Proof.TRACED, Voice.ERROR)


def _sure_return(block: list[ast.stmt]) -> ast.stmt | None:
    if any(isinstance(node, ast.Continue) for line in block for node in ast.walk(line)):
        return None
    match block[-1:]:
        case [ast.Return() as last]:
            return last
        case [ast.If(body=body, orelse=orelse)] if _sure_return(body):
            return _sure_return(orelse)
    return None


def _placed(symptom: Candidate, bench: Bench, site: Site | None, is_sure: bool) -> Candidate:
    """A known mistake on the line that the recording leads to. It is sure if the two agree."""
    words = replace(symptom.diagnosis, line=bench.program.line_of(site) if site else symptom.line)
    proof = Proof.TRACED if is_sure else Proof.TRAIL
    return Candidate(words, proof, Voice.KNOWN_MISTAKE, cost=-1)
