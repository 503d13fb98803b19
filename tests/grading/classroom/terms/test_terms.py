"""Made-up terms keep the seven rules of a grade.

For a longer run: TERMS=300 TERMS_SEED=7 pytest tests/grading/classroom/terms
"""

import ast
import os
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.grading.classroom.terms import model
from tests.grading.classroom.terms.machine import Terms


def play(terms, first_seed):
    """A step takes too long for shrinking to finish, so a failure is shown as it was played."""
    options = settings(
        max_examples=terms,
        stateful_step_count=40,
        phases=[Phase.generate],
        derandomize=False,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(first_seed)(lambda: Terms()), settings=options)


def test_terms_keep_the_rules():
    play(int(os.environ.get("TERMS", 40)), int(os.environ.get("TERMS_SEED", 0)))


def test_the_model_stands_alone():
    nodes = list(ast.walk(ast.parse(Path(model.__file__).read_bytes())))
    assert not any(isinstance(node, ast.Import) for node in nodes)
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert modules == {"dataclasses", "itertools"}
