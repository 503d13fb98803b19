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
CARDS_NAMED = 10
_DEALS, _MOVES, _ORDERS = 2, 2, 5
# Cards in an order that nobody can know, a file, or a line too wide for the page.
_UNFIT = re.compile(r"random|shuffle|Deck\(\)|\.txt|.{88}")


@dataclass
class Example:
    claim: str
    lines: list[str]
    # Orders of `deck` that all begin with the cards which the question names.
    decks: list[list[Card]] = field(default_factory=list)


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
    for _ in range(_DEALS):
        cards = rng.sample(list(Deck()), 52)
        top, rest = cards[:CARDS_NAMED], cards[CARDS_NAMED:]
        decks = [top + rng.sample(rest, len(rest)) for _ in range(_ORDERS)]
        game = Example("", [f"game = {name}(deck)"], decks)
        yield _then(game, "game.play('no such move')", "A move that is not legal is refused")
        for _ in range(_MOVES):
            move = value_of(_then(game, f"(list(game.legal_moves()) * 9)[{rng.randrange(9)}]"))
            if type(move) not in (str, int, Card):
                break
            game = _then(game, f"game.play({move!r})")
            yield _then(game, "game.legal_moves()", "`legal_moves()` gives what is allowed now")
            yield _then(game, "game.score", "`score` follows the moves")
            for index in range(4):
                if isinstance(pile := value_of(_then(game, f"list(game.piles)[{index}]")), str):
                    for line in (f"game.piles[{pile!r}]", f"len(game.piles[{pile!r}])"):
                        yield _then(game, line, "Cards move between the piles")


def _then(example: Example, line: str, claim: str = "") -> Example:
    return replace(example, claim=claim, lines=[*example.lines, line])
