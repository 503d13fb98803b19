import pytest

from grading.classroom.csv_text import as_text


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\tx", "\r=1", "＝1"])
def test_a_formula_becomes_text(text):
    assert as_text(text) == "'" + text


@pytest.mark.parametrize("text", ["", "Ana Rivera", "O'Neil-Smith", "a=b", "张三"])
def test_ordinary_text_is_unchanged(text):
    assert as_text(text) == text
