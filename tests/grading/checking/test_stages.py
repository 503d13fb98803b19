import ast

import pytest

from grading.checking import Stage
from grading.checking.workspace import Source

STAGE = Stage("ending", "raise", '"won"', "== 31", "jokers", "Card(")


@pytest.mark.parametrize(
    ("line", "begun"),
    [
        ("raise ValueError", True),
        ("self.status = 'won'", True),
        ("if self.total==31: pass", True),
        ("return Card (1, 2)", True),
        ("return 0  # raise later", False),
        ('"""Will raise, once won."""', False),
        ("print('raise', f'{self} raise')", False),
        ("raised = self.total == 310", False),
    ],
)
def test_only_code_in_a_methods_body_begins_a_stage(line, begun):
    code = f"class Game:\n    def move(self, jokers):\n        {line}"
    assert STAGE.is_begun(ast.parse(code)) is begun


def test_a_known_mistake_is_never_found_in_a_comment_or_a_docstring():
    source = Source('def add():\n    """To do:\n    raise."""\n    x = "#"  # raise\n    raise E')
    assert source.find("raise").number == 5
    assert source.find('"#"').text == 'x = "#"  # raise'


@pytest.mark.parametrize(
    ("hit", "begun"),
    [
        ("def hit(self): self.hit()", False),
        ("def hit(self): raise ValueError", True),
        ("def hit(self): self.move()\n def move(self): self.refuse()", True),
        ("hit = refuse", True),
    ],
)
def test_a_stage_within_a_method_looks_only_there_and_in_its_helpers(hit, begun):
    code = f"class Game:\n def refuse(self): raise ValueError\n {hit}"
    assert Stage("refusing", "raise", within=("hit",)).is_begun(ast.parse(code)) is begun
