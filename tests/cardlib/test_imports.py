"""Rules on imports that the layer contracts cannot state."""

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


def test_grading_imports_no_private_module_of_cardlib(imports):
    used = {each for name in imports if name.startswith("grading") for each in imports[name]}
    assert "cardlib.loop_guard" in used
    assert [name for name in used if name.startswith("cardlib") and "._" in name] == []
