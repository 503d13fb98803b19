import pytest

from tests.programs import assert_diagnosed, assert_full_marks, check_program, code_cells

LESSON = "08_dealer"


def cell(folder, text):
    return next(each for each in code_cells(folder, LESSON) if text in each) + "\n"


def edited(code, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


TICKET = cell("solutions", "class Ticket")
CHILD = TICKET + cell("solutions", "class ChildTicket")
GROUP = TICKET + cell("solutions", "class GroupTicket")
PLAYER = cell("solutions", "class Player")
DEALER = cell("solutions", "class Dealer")
RULE = "return self.hand.total <= 16"
SUPER = 'super().__init__("Dealer")'

PRIVATE = """
class Player:
    __slots__ = ("_name", "_hand")
    def __init__(self, who):
        self._name, self._hand = who, Hand()
    name = property(lambda self: self._name)
    hand = property(lambda self: self._hand)
    def take(self, card):
        self._hand.add(card)
    def wants_card(self, seen):
        return False
class Dealer(Player):
    __slots__ = ()
    def __init__(self):
        Player.__init__(self, "Dealer")
    def wants_card(self, seen):
        if self._hand.total > 16:
            return super().wants_card(seen)
        return True
"""
DATACLASSES = """
from dataclasses import dataclass, field
@dataclass
class Player:
    name: str
    hand: Hand = field(default_factory=Hand)
    def take(self, card):
        self.hand.add(card)
    def wants_card(self, upcard):
        return False
@dataclass
class Dealer(Player):
    name: str = "Dealer"
    def wants_card(self, upcard):
        return self.hand.total in range(17)
"""
CLASS_SETTING = """
class Player:
    STANDS_ON = 0
    def __init__(self, name):
        self.name, self._cards = name, []
        self.hand = Hand(self._cards)
    def take(self, card):
        self.hand = Hand([*self.hand.cards, card])
    def wants_card(self, upcard=None):
        return self.hand.total < self.STANDS_ON
class Dealer(Player):
    STANDS_ON = 17
    def __init__(self, name="Dealer"):
        super(Dealer, self).__init__(name=name)
"""
STYLES = [PLAYER + DEALER, PRIVATE, DATACLASSES, CLASS_SETTING]


@pytest.mark.parametrize("exercise", ["player", "dealer"])
@pytest.mark.parametrize("code", STYLES, ids=["plain", "private", "dataclass", "setting"])
def test_correct_classes_get_full_marks(exercise, code):
    assert_full_marks(LESSON, exercise, code)


def test_correct_tickets_get_full_marks():
    for code in (CHILD, edited(CHILD, "self.fare / 2", "super().price() // 2")):
        assert_full_marks(LESSON, "child_ticket", code)
    for code in (GROUP, edited(GROUP, "super().__init__(", "Ticket.__init__(self, ")):
        assert_full_marks(LESSON, "group_ticket", code)


def dealer_with(*changes):
    return PLAYER + edited(DEALER, *changes)


MISTAKES = {
    "child_ticket": {"price_calls_itself": edited(CHILD, "self.fare / 2", "self.price() / 2")},
    "group_ticket": {"no_super_init": edited(GROUP, "super().__init__(place, fare)", "")},
    "player": {
        "player_is_a_hand": edited(PLAYER, "Player:", "Player(Hand):", "self.hand = Hand()", ""),
        "hand_is_a_list": edited(PLAYER, "Hand()", "[]"),
        "hand_not_made": edited(PLAYER, "Hand()", "Hand"),
        "shared_hand": edited(PLAYER, "= Hand()", "= hand", "name):", "name, hand=Hand()):"),
        "appends_to_hand": edited(PLAYER, "hand.add", "hand.cards.append"),
        "replaces_hand": edited(PLAYER, "hand.add(card)", "hand = Hand([card])"),
        "no_upcard_parameter": edited(PLAYER, ", upcard", ""),
        "attribute_not_stored": edited(PLAYER, "self.hand = ", "hand = "),
    },
    "dealer": {
        "no_super_init": dealer_with(SUPER, 'self.name = "Dealer"'),
        "super_not_called": dealer_with("super()", "super"),
        "self_passed_to_super": dealer_with('("Dealer")', '(self, "Dealer")'),
        "asks_for_a_name": dealer_with("(self):", "(self, name):"),
        "copies_player": edited(
            PLAYER, "Player", "Dealer", ", name)", ', name="Dealer")', "return False", RULE
        ),
        "draws_on_17": dealer_with("<= 16", "<= 17"),
        "stands_on_16": dealer_with("<= 16", "< 16"),
        "draws_on_soft_17": dealer_with("<= 16", "<= 16 + self.hand.is_soft()"),
        "answer_reversed": dealer_with("<= 16", "> 16"),
        "no_answer_when_standing": dealer_with(RULE, "if self.hand.total <= 16: return True"),
        "remembers_total": dealer_with(
            RULE, "return self.sum <= 16", SUPER, f"{SUPER}; self.sum = self.hand.total"
        ),
        "counts_upcard": dealer_with("<= 16", "+ upcard.points <= 16"),
        "adds_points_itself": dealer_with(
            "self.hand.total", "sum(card.points for card in self.hand.cards)"
        ),
        "no_upcard_parameter": dealer_with(", upcard", ""),
    },
}


@pytest.mark.parametrize(
    ("exercise", "mistake"), [(each, mistake) for each in MISTAKES for mistake in MISTAKES[each]]
)
def test_each_mistake_gets_its_own_diagnosis(exercise, mistake):
    assert_diagnosed(LESSON, exercise, MISTAKES[exercise][mistake], mistake)


BROKEN_PLAYERS = {
    **MISTAKES["player"],
    "untouched": cell("lessons", "class Player"),
    "no_name": edited(PLAYER, "self.name = name", "self.name = 'Ana'"),
    "misspelt_init": edited(PLAYER, "__init__", "_init_"),
    "endless_take": edited(PLAYER, "self.hand.add(card)", "while True: pass"),
    "always_draws": edited(PLAYER, "return False", "return True"),
}
EXPLICIT_DEALER = edited(DEALER, "super().__init__(", "Player.__init__(self, ")
DEFERRING_DEALER = edited(DEALER, RULE, f"{RULE} or super().wants_card(upcard)")


@pytest.mark.parametrize("fault", BROKEN_PLAYERS)
def test_a_mistake_in_player_is_not_graded_twice(fault):
    player = BROKEN_PLAYERS[fault]
    assert not check_program(LESSON, "player", player).passed
    for dealer in (DEALER, EXPLICIT_DEALER, DEFERRING_DEALER):
        assert check_program(LESSON, "dealer", player + dealer).passed


@pytest.mark.parametrize("player", [PLAYER, BROKEN_PLAYERS["untouched"]], ids=["right", "blank"])
def test_a_dealer_without_super_keeps_only_the_points_for_its_rule(player):
    result = check_program(LESSON, "dealer", player + edited(DEALER, SUPER, 'self.name = "Dealer"'))
    assert [check.status for check in result.checks] == ["failed"] * 2 + ["passed"] * 3


def test_a_dealer_may_extend_an_earlier_run_of_player():
    assert_full_marks(LESSON, "dealer", PLAYER + DEALER + PLAYER)


def test_a_dealer_may_extend_the_finished_player_but_not_the_finished_dealer():
    assert_full_marks(LESSON, "dealer", "from cardlib import Player\n" + DEALER)
    code = "import cardlib\nclass Dealer(cardlib.Dealer): pass"
    assert check_program(LESSON, "dealer", code).score == 0


@pytest.mark.parametrize(
    ("exercise", "parent", "text"),
    [
        ("child_ticket", TICKET, "class ChildTicket"),
        ("group_ticket", TICKET, "class GroupTicket"),
        ("player", "", "class Player"),
        ("dealer", PLAYER, "class Dealer"),
        ("dealer", edited(PLAYER, ", name)", ", name='Dealer')"), "class Dealer"),
    ],
    ids=["child", "group", "player", "dealer", "dealer of a default name"],
)
def test_a_starter_is_not_started(exercise, parent, text):
    assert not check_program(LESSON, exercise, parent + cell("lessons", text)).started


def test_the_rule_waits_until_it_is_written():
    result = check_program(LESSON, "dealer", PLAYER + DEALER.partition("    def wants")[0])
    assert [check.status for check in result.checks] == ["passed"] * 2 + ["not_started"] * 3


@pytest.mark.parametrize("answer", ["True", "False"])
def test_a_constant_answer_earns_nothing_for_the_rule(answer):
    assert check_program(LESSON, "dealer", dealer_with(RULE, f"return {answer}")).score == 4


def test_a_hard_coded_price_earns_nothing():
    assert check_program(LESSON, "child_ticket", edited(CHILD, "self.fare / 2", "15")).score == 0
