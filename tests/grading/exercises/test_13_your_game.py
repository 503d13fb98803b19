"""Lesson 13's checks must pass any sound game, and each must catch a fault of its own."""

import pytest

from cardlib.ui import play_game
from grading.exercises.lesson_13_your_game.influence import Influence
from grading.exercises.lesson_13_your_game.referee import play_out
from grading.exercises.lesson_13_your_game.three_reds import ThreeReds
from tests.cardlib.ui.player import press, text
from tests.grading.exercises import own_games
from tests.grading.exercises.own_games import trivial_game
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import (
    assert_full_marks,
    assert_nothing_red,
    check_program,
    code_cells,
    workspace_of,
)

NAME = "13_your_game"
BEST_FOUR = cell_defining("MyGame", NAME)
EXAMPLE = cell_defining("ThreeReds", NAME)
REFUSAL = """\
        if move not in self.legal_moves():
            raise ValueError(f"You cannot play {move} now.")
"""


def failures(code):
    result = check_program(NAME, "game", code)
    return {check.id: check.failure for check in result.checks if check.status != "passed"}


def names_after(code):
    return workspace_of(code_cells("solutions", NAME)[0], code).names


@pytest.mark.parametrize("name", ["UP_OR_DOWN", "SEVEN_TRICKS", "NEAR_21", "GRID"])
def test_a_sound_game_in_any_style_keeps_full_marks(name):
    assert failures(getattr(own_games, name)) == {}


@pytest.mark.parametrize(
    "code", [BEST_FOUR, own_games.UP_OR_DOWN, own_games.SEVEN_TRICKS], ids="ABC"
)
def test_a_random_player_wins_and_loses_each_brief_one_time_in_ten(code):
    game_class = names_after(code)["MyGame"]
    endings = [play_out(game_class, deal).ending for deal in range(200)]
    assert min(endings.count("won"), endings.count("lost")) >= 20


@pytest.mark.parametrize("goal", [20, 40], ids=["seldom lost", "seldom won"])
def test_moves_matter_in_an_easy_game_and_in_a_hard_one(goal):
    game_class = names_after(rewritten(BEST_FOUR, {"GOAL = 34": f"GOAL = {goal}"}))["MyGame"]
    assert Influence(game_class).what_is_missing() == ""


def before(line, added):
    """The change that puts one more line above another, in a method's body."""
    return {f"        {line}": f"        {added}\n        {line}"}


WRONG = {
    "has_rules": [({BEST_FOUR.split('"""')[1]: "Best Four."}, "has 2 of the 15 words")],
    "starts keeps_every_card": [
        ({'"Deck": self.deck, ': ""}, "only 1 of the 52"),
        ({'"On offer": self.offer': '"On offer": self.offer[0]'}, "square brackets"),
        ({"    @property\n    def piles": "    def piles"}, "Put `@property` above"),
    ],
    "keeps_every_card": [
        (before("card = ", "self.deck.deal()"), "only 51 of the 52"),
        ({"self.offer.pop()": "self.offer[-1]"}, "too often. Look in `On offer` and"),
    ],
    "same_deal_same_game": [(before("self.deck = ", "deck.shuffle()"), "`piles` was different")],
    "always_ends": [
        (before("if move ==", '1 / (card.rank != "7")'), "ZeroDivisionError"),
        (before('return ["Keep"', "if len(self.passed) == 6: return []"), "no legal move"),
        (before("card = ", "if len(self.passed) == 8: return"), "After 300 random moves"),
        (before("if self.score >=", 'if self.score == 20: return "over"'), "not `'over'`"),
    ],
    "refuses_illegal_moves": [
        ({"move not in self.legal_moves()": "not self.legal_moves()"}, "not in `legal_moves()`"),
        (
            before("if move not", 'if "such" in move: self.passed.append(self.deck.deal())'),
            "refused, but `piles` changed",
        ),
        (
            before("if move not", 'self.erred = getattr(self, "erred", 0) or "such" in move')
            | before("card = ", "self.OFFERS -= self.erred"),
            "went differently",
        ),
    ],
    "stays_over": [
        ({'self.status != "playing"': "False"}, "The game is "),
        ({"move not in self.legal_moves()": 'move not in ("Keep", "Pass")'}, "IndexError"),
    ],
    "can_be_won_and_lost": [({'return "lost"': 'return "tied"'}, 'never "lost"')],
    "can_be_won_and_lost moves_matter": [({"GOAL = 34": "GOAL = 45"}, 'never "won"')],
}


@pytest.mark.parametrize(
    ("checks", "changes", "words"),
    [(checks, *wrong) for checks, all_wrong in WRONG.items() for wrong in all_wrong],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_costs_only_the_marks_that_are_about_it(checks, changes, words):
    found = failures(rewritten(BEST_FOUR, changes))
    assert list(found) == checks.split()
    assert words in found[checks.split()[0]].message


@pytest.mark.parametrize(
    ("member", "words"),
    [
        ("def score(self): return 1", "MyGame.score is a method"),
        ("def message(self): return 'Hello'", "MyGame.message is a method"),
        ("score = {'me': 0}", "MyGame.score should be a number"),
        (
            "message = property(lambda self: self.passed[:1] or '')",
            "should be text",
        ),
        ("message = property(lambda self: self.typo)", "no attribute 'typo'"),
        ("score = message = None", ""),
    ],
)
def test_the_check_and_the_table_agree_on_score_and_message(member, words):
    plain = BEST_FOUR.replace("score", "total").replace("message", "news")
    code = f"{plain}\n    {member}\n"
    table = play_game(names_after(code)["MyGame"], seed=1)
    if "passed" in member:
        press(table, "Pass")
    found = failures(code)
    assert list(found) == (["starts"] if words else [])
    assert words in text(table)
    assert all(words in failure.message for failure in found.values())


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (trivial_game("reds >= 3"), "the deal decides the game"),
        (trivial_game("random.random() < 0.5"), "the deal decides the game"),
        (trivial_game('self.moves[0] == "ab"[reds % 2]'), "Only move number 1"),
        (trivial_game('self.moves[:2] == ["a", "b"]'), "The cards must matter"),
        (
            trivial_game('reds >= 3 and "give up" not in self.moves', '["a", "b", "give up"]'),
            "`'give up'` was never the right one",
        ),
        (trivial_game('reds + self.moves.count("a") >= 5'), "`'a'` was never the wrong move"),
    ],
    ids=range(6),
)
def test_a_trivial_game_earns_nothing_for_its_moves(code, words):
    assert words in Influence(names_after(code)["MyGame"]).what_is_missing()


def test_moves_that_cannot_be_told_apart_are_refused_in_plain_words():
    code = rewritten(own_games.GRID, {"def __str__": "def describe"})
    assert "A move must be text, a number or a card" in failures(code)["starts"].message


@pytest.mark.parametrize("moves", ['["Turn"]', '["Left", "Right"]'])
def test_one_button_or_two_that_do_the_same_offer_no_choice(moves):
    found = failures(trivial_game("reds >= 2", moves))
    assert list(found) == ["offers_choices", "moves_matter"]


def test_a_renamed_copy_of_the_example_earns_nothing():
    copy = EXAMPLE.replace("ThreeReds", "MyGame").replace("Turn a card", "Go")
    copy = copy.replace("are red.", "are red. You lose if three or more are black.")
    assert check_program(NAME, "game", copy).score == 0
    assert check_program(NAME, "game", f"{EXAMPLE}\nclass MyGame(ThreeReds): pass").score == 0


def test_the_checks_know_the_example_that_the_lesson_shows():
    shown = names_after(EXAMPLE)["ThreeReds"]
    for deal in range(8):
        ours, theirs = play_out(ThreeReds, deal), play_out(shown, deal)
        assert (ours.played, ours.ending, ours.piles()) == (
            theirs.played,
            theirs.ending,
            theirs.piles(),
        )


def test_a_failures_example_plays_that_game_again():
    late_crash = {
        "self.passed.append(card)": "self.passed.append(card); 1 / (len(self.passed) - 6)"
    }
    code = rewritten(BEST_FOUR, late_crash)
    *before, last = failures(code)["always_ends"].example
    assert last == "game.play('Pass')    # raised ZeroDivisionError"
    names = names_after(code)
    exec("\n".join(before), names)
    with pytest.raises(ZeroDivisionError):
        exec(last, names)


def test_the_tutor_names_a_slip_but_guesses_no_line_in_an_unknown_game():
    def diagnosis(changes):
        result = check_program(NAME, "game", rewritten(BEST_FOUR, changes), advise=True)
        return next(each.failure for each in result.checks if each.failure).diagnosis

    assert diagnosis(before("card = ", "self.deck.deal()")) is None
    assert diagnosis({"self.offer.pop()": "offer.pop()"}).id == "bare_attribute"


def test_a_stage_that_is_not_begun_is_never_red():
    status = BEST_FOUR[
        BEST_FOUR.index("        if len(self.kept) <") : BEST_FOUR.index("    def legal")
    ]
    no_end = rewritten(BEST_FOUR, {status: '        return "playing"\n\n', REFUSAL: ""})
    assert_nothing_red(NAME, "game", no_end.partition("    def play")[0], 2)
    assert_nothing_red(NAME, "game", no_end, 7)
    assert_nothing_red(NAME, "game", rewritten(BEST_FOUR, {REFUSAL: ""}), 15)


@pytest.mark.parametrize(
    ("id", "code"),
    [
        ("count_cards", "count_cards = lambda game: sum(map(len, game.piles.values()))"),
        ("count_cards", "def count_cards(g): return len([c for k in g.piles for c in g.piles[k]])"),
        (
            "play_randomly",
            """
def play_randomly(game, rng):
    moves = list(game.legal_moves())
    if not moves: return game.status
    rng.shuffle(moves)
    game.play(moves.pop())
    return play_randomly(game, rng)
""",
        ),
    ],
)
def test_the_two_tools_in_odd_styles(id, code):
    assert_full_marks(NAME, id, code)


@pytest.mark.parametrize(
    "pick", ["random.choice(game.legal_moves())", "game.legal_moves()[0]", '"Turn a card"']
)
def test_a_player_that_ignores_its_rng_loses_that_mark(pick):
    code = rewritten(cell_defining("play_randomly", NAME), {"rng.choice(game.legal_moves())": pick})
    assert [each.status for each in check_program(NAME, "play_randomly", code).checks] == [
        "passed",
        "failed",
    ]
