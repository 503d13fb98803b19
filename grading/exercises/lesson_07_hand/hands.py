"""The correct and faulty hands that a student's tests are run on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cardlib import Card
from cardlib.arguments import list_of_cards, require_card
from grading.checking.attempt import attempt

Test = Callable[..., object]
Tests = dict[str, Test]
Style = Callable[[list[Card]], Sequence[Card]]
SECONDS_A_TEST = 0.5

# What `cards` may be in a correct hand: a copy, a tuple, or the hand's own list.
STYLES: list[Style] = [list, tuple, lambda cards: cards]


def hard_total(cards: Iterable[Card]) -> int:
    """What some cards add up to with every ace counting 1."""
    return sum([1 if card.rank == "A" else card.points for card in cards])


class Rules:
    """A correct hand. Each faulty one below changes one part of it."""

    ace_limit = 21
    bust_from = 22

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = list(cards)

    def aces(self) -> int:
        return [card.rank for card in self.cards].count("A")

    def hard(self) -> int:
        return hard_total(self.cards)

    def elevens(self) -> int:
        return 1 if self.aces() and self.hard() + 10 <= self.ace_limit else 0

    def total(self) -> int:
        return self.hard() + 10 * self.elevens()

    def is_soft(self) -> bool:
        return self.elevens() > 0

    def is_bust(self) -> bool:
        return self.total() >= self.bust_from


class HighFaces(Rules):
    def hard(self) -> int:
        extra = {"J": 1, "Q": 2, "K": 3}
        return super().hard() + sum(extra.get(card.rank, 0) for card in self.cards)


class StaleTotal(Rules):
    def __init__(self, cards: Iterable[Card]) -> None:
        super().__init__(cards)
        self._first_total = super().total()

    def total(self) -> int:
        return self._first_total


class BustAt21(Rules):
    bust_from = 21


class SafeAt22(Rules):
    bust_from = 23


class AceAlways11(Rules):
    def elevens(self) -> int:
        return self.aces()


class AceDropsAt21(Rules):
    ace_limit = 20


class OneAceLowered(Rules):
    def elevens(self) -> int:
        return max(self.aces() - 1, super().elevens())


class AceFixedOnArrival(Rules):
    def elevens(self) -> int:
        return sum(
            card.rank == "A" and Rules(self.cards[:place]).total() <= 10
            for place, card in enumerate(self.cards)
        )


class AnyAceIsSoft(Rules):
    def is_soft(self) -> bool:
        return self.aces() > 0


FAULTS: dict[type[Rules], str] = {
    HighFaces: "counts J, Q and K wrongly",
    StaleTotal: "keeps its old total after add()",
    BustAt21: "goes bust too early",
    SafeAt22: "goes bust too late",
    AceAlways11: "always counts an ace as 11",
    AceDropsAt21: "lowers an ace to 1 too early",
    OneAceLowered: "lets only one ace count 1",
    AceFixedOnArrival: "never changes an ace after it arrives",
    AnyAceIsSoft: "is soft whenever it holds an ace",
}


@dataclass
class Answer:
    """One thing that a hand told a test."""

    cards: list[Card]
    question: str
    said: object
    right: object

    def __str__(self) -> str:
        """As a student would have asked for it: "For A♠ K♥, `total` is 21"."""
        cards = " ".join(map(str, self.cards)) or "no cards"
        question = self.question if self.question == "total" else f"{self.question}()"
        return f"For {cards}, `{question}` is `{self.said}`"


@dataclass
class Trial:
    """One test, run on one kind of hand."""

    error: BaseException | None
    error_text: str
    answers: list[Answer]
    hands_made: int


def run_test(test: Test, rules: type[Rules] = Rules, style: Style = list) -> Trial:
    """Hand a test its class. Right or wrong, that class always looks the same from outside."""
    answers: list[Answer] = []
    hands: dict[object, Rules] = {}

    def ask(hand: object, question: str) -> Any:
        inside = hands[hand]
        said = getattr(inside, question)()
        right = said if rules is Rules else getattr(Rules(inside.cards), question)()
        answers.append(Answer(list(inside.cards), question, said, right))
        return said

    class Hand:
        def __init__(self, cards: Iterable[Card] = ()) -> None:
            hands[self] = rules(list_of_cards(cards))

        @property
        def cards(self) -> Sequence[Card]:
            return style(hands[self].cards)

        def add(self, card: Card) -> None:
            require_card(card)
            hands[self].cards.append(card)

        @property
        def total(self) -> Any:
            return ask(self, "total")

        def is_soft(self) -> Any:
            return ask(self, "is_soft")

        def is_bust(self) -> Any:
            return ask(self, "is_bust")

    # A limit of its own, so that one endless test does not take the others with it.
    outcome = attempt(lambda: test(Hand), SECONDS_A_TEST)
    text = outcome.error_text.replace("run_test.<locals>.", "")
    return Trial(outcome.error, text, answers, len(hands))


def false_alarm(test: Test) -> Trial | None:
    """The first run in which a test fails on a correct hand."""
    trials = (run_test(test, style=style) for style in STYLES)
    return next((trial for trial in trials if trial.error is not None), None)


def first_catch(tests: Tests, fault: type[Rules]) -> tuple[str, Answer] | None:
    """Find a test that was given a wrong answer and failed, yet passes on correct hands."""
    for name, test in tests.items():
        trial = run_test(test, fault)
        wrong = [answer for answer in trial.answers if answer.said != answer.right]
        if trial.error is not None and wrong and not false_alarm(test):
            return name, wrong[-1]
    return None
