"""Rules on imports that the layer contracts cannot state."""

import re
from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.fixture(scope="module")
def imports():
    """What each module imports, even if only for its annotations."""
    graph = grimp.build_graph("cardlib", "grading", cache_dir=None)
    return {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}


def test_no_imports_of_cardlib_run_in_a_circle(imports):
    ours = {name: used for name, used in imports.items() if name.startswith("cardlib")}
    order = list(TopologicalSorter(ours).static_order())
    assert order.index("cardlib.house_of_cards.rules") < order.index("cardlib.house_of_cards.house")


def test_only_the_inline_screens_use_private_modules_and_only_of_the_ui(imports):
    screens = ("grading.room.", "grading.practice.", "grading.notebook.way_in")
    used = [
        (name, other) for name in imports if name.startswith("grading") for other in imports[name]
    ]
    assert any(other == "cardlib.loop_guard" for _, other in used)
    private = [(name, other) for name, other in used if re.match(r"cardlib.*\._", other)]
    assert [
        (name, other)
        for name, other in private
        if not (name.startswith(screens) and other.startswith("cardlib.ui."))
    ] == []
