"""A few lines that use a student's answer, and end in something to ask about."""

import ast
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from cardlib import Card, Deck
from grading.checking.declarations import Check
from grading.checking.example import whole_example

MOST_LINES = 7
MOST_CARDS_NAMED = 24
_MOVES, _ORDERS = 2, 5
# Cards in an order that nobody can know, a file, or a line too wide for the page.
_UNFIT = re.compile(r"random|shuffle|Deck\(\)|\.txt|.{88}")


@dataclass
class Example:
    claim: str
    lines: list[str]
    decks: list[list[Card]] = field(default_factory=list)  # orders that `deck` might have
    named: list[Card] = field(default_factory=list)  # the cards that all of those begin with


def from_check(check: Check, seed: int, rng: random.Random) -> Iterator[Example]:
    """The check's own lines on one of its cases, as far as each value that it looks at."""
    lines, before = whole_example(check, rng.choice(check.cases_for(seed))), list[str]()
    for node in ast.parse("\n".join(lines)).body:
        own = lines[node.lineno - 1 : node.end_lineno]
        if len(before) >= MOST_LINES or _UNFIT.search("\n".join(own)):
            break
        asked = node.body[0] if isinstance(node, ast.Try) and len(node.body) == 1 else node
        if isinstance(asked, ast.Expr):
            yield Example(check.title, [*before, ast.unparse(asked)])
        if not isinstance(node, ast.Expr) or re.search(r"\.\w+\(", own[0]):  # a method's call
            before += own


def from_play(
    name: str, value_of: Callable[[Example], Any], rng: random.Random
) -> Iterator[Example]:
    """The first moves of a game whose rules the student chose."""
    cards = rng.sample(list(Deck()), 52)
    game = Example("", [f"game = {name}(deck)"], [cards])
    count = 52 - (value_of(_then(game, "len(deck)")) or 0) + 2 * _MOVES
    game.named = cards[: min(count, MOST_CARDS_NAMED)]
    rest = cards[len(game.named) :]
    game.decks = [game.named + rng.sample(rest, len(rest)) for _ in range(_ORDERS)]
    yield _then(game, "game.play('no such move')", "A move that is not legal is refused")
    for _ in range(_MOVES + 1):
        yield _then(game, "game.legal_moves()", "`legal_moves()` gives what is allowed now")
        yield _then(game, "game.score", "`score` follows the moves")
        for pile in (value_of(_then(game, "list(game.piles)")) or [])[:6]:
            for line in (f"game.piles[{pile!r}]", f"len(game.piles[{pile!r}])"):
                yield _then(game, line, "Cards move between the piles")
        if not (moves := value_of(_then(game, "list(game.legal_moves())"))):
            break
        move = moves[index := rng.randrange(len(moves))]
        is_plain = type(move) in (str, int, Card)
        code = repr(move) if is_plain else f"list(game.legal_moves())[{index}]"
        game = _then(game, f"game.play({code})")


def _then(example: Example, line: str, claim: str = "") -> Example:
    return replace(example, claim=claim, lines=[*example.lines, line])
