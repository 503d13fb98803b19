"""Tells a stage that is not begun from one that is wrong. It never sets a score."""

import ast
import io
import tokenize
from collections.abc import Iterator
from functools import lru_cache

_MEANINGFUL = (tokenize.NAME, tokenize.NUMBER, tokenize.OP, tokenize.STRING)


class Stage:
    """A step of a build that adds to a method of an earlier step, so `needs` cannot see it.

    Each sign is a piece of code, such as `raise`, `== 31` or `"won"`. The stage is begun once the
    body of a method holds one. Comments, docstrings and words inside longer strings do not count.
    If another stage has the same signs, `within` names the functions to look in. Those that they
    use are looked in too.
    """

    def __init__(self, name: str, *signs: str, within: tuple[str, ...] = ()) -> None:
        if not signs:
            raise ValueError(f"{name} needs a sign that shows it is begun.")
        self.name = name
        self._signs = signs
        self._within = within

    def is_begun(self, definition: ast.Module) -> bool:
        code = _bodies(definition, self._within)
        if self._within and not code:
            return True  # the work is under other names, so there is no telling
        return not definition.body or any(_spaced(sign) in code for sign in self._signs)


@lru_cache(maxsize=16)
def _bodies(definition: ast.Module, within: tuple[str, ...]) -> str:
    functions = [node for node in ast.walk(definition) if isinstance(node, ast.FunctionDef)]
    if within:
        functions = _reached_from(within, functions)
    return "".join(_spaced(ast.unparse(line)) for function in functions for line in function.body)


def _reached_from(
    names: tuple[str, ...], functions: list[ast.FunctionDef]
) -> list[ast.FunctionDef]:
    reached = [other for other in functions if other.name in names]
    for function in reached:  # the list grows as helpers are found
        used = {node.attr for node in ast.walk(function) if isinstance(node, ast.Attribute)}
        reached += [other for other in functions if other.name in used and other not in reached]
    return reached


@lru_cache(maxsize=256)
def _spaced(code: str) -> str:
    """The tokens of `code`, each between line ends, which no token holds."""
    return "\n" + "".join(f"{token}\n" for token in _tokens(code))


def _tokens(code: str) -> Iterator[str]:
    try:
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type in _MEANINGFUL:
                yield token.string.replace('"', "'").replace("\n", " ")
    except tokenize.TokenError:
        return  # a sign may open a bracket and not close it
