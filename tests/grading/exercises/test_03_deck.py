import pytest

from tests.lesson_cells import editor_of
from tests.programs import assert_diagnosed, assert_full_marks, check_program

LESSON = "03_deck"

PLAIN = """
class Deck:
    def __init__(self, cards=None, jokers=False):
        if cards is None:
            self.cards = []
            for suit in SUITS:
                for rank in RANKS:
                    self.cards.append(Card(rank, suit))
                if jokers:
                    self.cards.append(Card("joker", suit))
        else:
            self.cards = list(cards)

    def __len__(self):
        return len(self.cards)

    def __iter__(self):
        return iter(self.cards)

    def deal(self):
        return self.cards.pop(0)

    def shuffle(self, rng=None):
        (rng or random).shuffle(self.cards)
"""
DEQUE_AND_SLOTS = """
from collections import deque
from itertools import product

class OutOfCards(IndexError):
    pass

class Deck:
    __slots__ = ("__pile",)

    def __init__(self, start=None, jokers=False):
        ranks = RANKS + ("joker",) * jokers
        self.__pile = deque((Card(*p) for p in product(ranks, SUITS)) if start is None else start)

    def __len__(self):
        return len(self.__pile)

    def __iter__(self):
        yield from self.__pile

    def deal(self):
        if not self:
            raise OutOfCards
        return self.__pile.popleft()

    def shuffle(self, generator=None):
        self.__pile = deque((generator or random.Random()).sample(list(self), len(self)))
        return self
"""
DATACLASS_OF_TUPLES = """
from dataclasses import dataclass

@dataclass
class Deck:
    cards: tuple | None = None
    jokers: bool = False
    FULL = [Card(rank, suit) for rank in RANKS for suit in SUITS]

    def __post_init__(self):
        extra = parse_cards("*S *C *D *H") if self.jokers else []
        self.cards = tuple(self.FULL + extra if self.cards is None else self.cards)

    def __len__(self):
        return len(self.cards)

    def __getitem__(self, position):
        return self.cards[position]

    def deal(self):
        top, self.cards = self.cards[0], self.cards[1:]
        return top

    def shuffle(self, rng=random):
        self.cards = tuple(sorted(self.cards, key=lambda card: rng.random()))
"""
STACK_SHUFFLED_WHEN_NEW = """
class Deck:
    def __init__(self, cards=None, jokers=False):
        if cards == None:
            self._stack = [Card(r, s) for s in SUITS for r in [*RANKS, "joker"][: 13 + jokers]]
            self.shuffle()
        else:
            self._stack = cards[::-1]

    def __len__(self):
        return len(self._stack)

    def __iter__(self):
        return reversed(self._stack)

    def __contains__(self, card):
        return self._stack.count(card) > 0

    def deal(self):
        print("dealing")
        return self._stack.pop()

    def shuffle(self, rng=None):
        stack = self._stack
        for i in range(len(stack)):
            j = (rng or random).randrange(i + 1)
            stack[i], stack[j] = stack[j], stack[i]
"""
LIST_SUBCLASS = """
class Deck(list):
    def __init__(self, cards=None, jokers=False):
        ranks = [*RANKS, "joker"] if jokers else RANKS
        super().__init__([Card(r, s) for r in ranks for s in SUITS] if cards is None else cards)

    def deal(self):
        return self.pop(0)

    def shuffle(self, rng=None):
        (rng or random).shuffle(self)
"""
ENCORE = "def with_encore(songs, encore):\n    "
RAFFLE = "def pick_winner(names, rng):\n    "
SHUFFLE = "(rng or random).shuffle(self.cards)"
DEAL = "return self.cards.pop(0)"
ADD = "self.cards.append(Card(rank, suit))"
FULL = "[Card(rank, suit) for suit in SUITS for rank in RANKS]"


edited = editor_of(PLAIN)


def with_init(body):
    init = f"    def __init__(self, cards=None, jokers=False):\n        {body}\n"
    return f"class Deck:\n{init}{PLAIN[PLAIN.index('    def __len__') :]}"


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("deck", PLAIN),
        ("deck", DEQUE_AND_SLOTS),
        ("deck", DATACLASS_OF_TUPLES),
        ("deck", STACK_SHUFFLED_WHEN_NEW),
        ("deck", LIST_SUBCLASS),
        ("encore", ENCORE + "return songs + [encore]"),
        ("encore", ENCORE + "new = songs[:]; new.append(encore); return new"),
        ("raffle", RAFFLE + "return rng.choice(names)"),
        ("raffle", RAFFLE + "return names[int(rng.random() * len(names))]"),
    ],
    ids=lambda value: value[:6].strip(),
)
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(LESSON, exercise, code)


def sharing(pile):
    """A Deck that is right, except that a deck with no cards given uses the list `pile`."""
    return with_init(
        f"self.cards = {pile} if cards is None else list(cards)\n"
        "        if jokers: self.cards = self.cards + parse_cards('*S *C *D *H')"
    )


WRONG = [
    ("deck", "list_on_class", sharing("Deck.pile").replace("Deck:", f"Deck:\n    pile = {FULL}")),
    ("deck", "list_as_default", sharing("pile").replace("=False", f"=False, pile={FULL}")),
    ("deck", "list_outside_class", f"ALL = {FULL}\n" + sharing("ALL")),
    ("raffle", "repair_value", RAFFLE + "return names[rng.randint(1, len(names) - 1)]"),
]


@pytest.mark.parametrize(("exercise", "mistake", "code"), WRONG, ids=[row[1] for row in WRONG])
def test_other_wrong_answers_get_their_diagnosis(exercise, mistake, code):
    assert_diagnosed(LESSON, exercise, code, mistake)


@pytest.mark.parametrize(
    ("change", "failed"),
    [
        (("list(cards)", "cards"), ["copies_list"]),
        (("in RANKS", "in RANKS[1:]"), ["one_of_each", "four_jokers"]),
        (("Card(rank, suit)", "Card(rank, 'clubs')"), ["one_of_each", "four_jokers"]),
        (("Card(rank, suit)", "(rank, suit)"), ["one_of_each", "four_jokers"]),
        (("pop(0)", "pop()"), ["deals_top_card"]),
        ((SHUFFLE, "random.shuffle(self.cards)"), ["same_seed"]),
        ((SHUFFLE, "self.cards.reverse()"), ["mixes_cards", "same_seed"]),
    ],
)
def test_one_slip_costs_only_its_own_checks(change, failed):
    result = check_program(LESSON, "deck", edited(*change))
    assert [check.id for check in result.checks if check.status != "passed"] == failed


def test_an_empty_list_as_the_default_is_named_where_decks_share_it():
    code = with_init(f"self.cards = cards\n        if not cards: cards += {FULL}")
    result = check_program(LESSON, "deck", code.replace("cards=None", "cards=[]"))
    failures = {check.id: check.failure for check in result.checks}
    assert failures["copies_list"].diagnosis.id == "keeps_callers_list"
    assert failures["own_cards"].diagnosis.id == "list_as_default"


def test_hard_coded_answers_earn_nothing():
    code = """
class Deck:
    def __init__(self, cards=None, jokers=False): pass
    def __len__(self): return 52
    def __iter__(self): return iter(parse_cards("KH 2S 9D"))
    def __contains__(self, card): return True
    def __eq__(self, other): return True
    def deal(self): return Card("K", "hearts")
    def shuffle(self, rng=None): return self
"""
    assert check_program(LESSON, "deck", code).score == 0
    assert check_program(LESSON, "encore", ENCORE + "return ['Rain', 'Echo']").score == 0
    assert check_program(LESSON, "raffle", RAFFLE + "return names[0]").score == 0


def test_a_raffle_that_changes_the_list_earns_nothing():
    for body in ("rng.shuffle(names); return names[0]", "return names.pop(rng.randrange(3))"):
        assert check_program(LESSON, "raffle", RAFFLE + body).score == 0


def test_after_the_first_stage_the_rest_is_not_started():
    code = with_init("self.cards = list(cards)")
    for body in ("return iter(self.cards)", DEAL, SHUFFLE):
        code = code.replace(body, "...")
    result = check_program(LESSON, "deck", code)
    assert result.score == 3
    assert {check.status for check in result.checks} == {"passed", "not_started"}
