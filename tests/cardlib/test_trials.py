import pytest

from cardlib import Player, best_house, simulate_blackjack, simulate_house_of_cards
from cardlib._trials import counted


def never(hand, upcard):
    return False


both_games = pytest.mark.parametrize(
    ("simulate", "strategy"), [(simulate_blackjack, never), (simulate_house_of_cards, best_house)]
)


@both_games
def test_bad_arguments_are_explained(simulate, strategy):
    with pytest.raises(TypeError, match="no brackets"):
        simulate(True, 10)
    with pytest.raises(TypeError, match="A strategy is a function like"):
        simulate(Player, 10)
    with pytest.raises(TypeError, match=r"must be a function like `def my_strategy\("):
        simulate(lambda: True, 10)
    with pytest.raises(TypeError, match=r"whole number, such as 100, not 10\.0"):
        simulate(strategy, 1e1)
    with pytest.raises(ValueError, match="at least 1, not 0"):
        simulate(strategy, 0)
    with pytest.raises(TypeError, match="A seed is a whole number"):
        simulate(strategy, 1, seed="seven")


@both_games
def test_a_short_run_is_silent_and_progress_changes_no_result(simulate, strategy, capsys):
    quiet = simulate(strategy, 3, 1)
    assert capsys.readouterr() == ("", "")
    assert simulate(strategy, 3, 1, progress=True) == quiet
    assert f"\r[{'#' * 25}] 3 of 3 " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("count", "progress", "shown"), [(99, None, False), (100, None, True), (100, False, False)]
)
def test_progress_depends_on_the_size_of_the_run(count, progress, shown, capsys):
    assert list(counted(count, "games", progress, long_run=100)) == list(range(1, count + 1))
    assert capsys.readouterr().out.endswith("100 of 100 games\n") == shown


def test_progress_appears_while_the_run_goes_on(capsys):
    numbers = iter(counted(1000, "games", True, long_run=100))
    while next(numbers) <= 200:
        pass
    assert capsys.readouterr().out.endswith("\r[#####....................] 200 of 1,000 games")
