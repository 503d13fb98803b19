import random
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import compare_results
from cardlib.summary import Summary

count = st.integers(0, 10**7)
summaries = st.tuples(count, count, count).filter(any).map(lambda counts: Summary(*counts))


def words_in(picture):
    return list(ElementTree.fromstring(picture._repr_svg_()).itertext())


@pytest.mark.parametrize(
    ("wins", "losses", "interval"),
    [
        (50, 50, (0.4038, 0.5962)),
        (0, 10, (0, 0.2775)),
        (10, 0, (0.7225, 1)),
        (1, 9, (0.0179, 0.4042)),
    ],
)
def test_the_interval_is_wilsons(wins, losses, interval):
    assert Summary(wins, 0, losses).interval == pytest.approx(interval, abs=1e-4)


def test_a_summary_in_words_and_as_a_chart():
    summary = Summary(4100, 1800, 4100)
    assert repr(summary) == (
        "<Summary: 4,100 won, 1,800 tied, 4,100 lost; win rate 41.0% (40.0% to 42.0%)>"
    )
    assert {"Won", "Tied", "Lost", "18.0%", "40.0% to 42.0%"} <= set(words_in(summary))
    assert "Tied" not in words_in(Summary(1, 0, 1))


def test_a_comparison_puts_the_best_first():
    chart = compare_results({"Mine": Summary(50, 0, 50), "Coach": Summary(10, 0, 0)})
    assert repr(chart).splitlines() == [
        "Win rate",
        "Coach: 100.0% (72.2% to 100.0%); 10 won, 0 tied, 0 lost",
        "Mine: 50.0% (40.4% to 59.6%); 50 won, 0 tied, 50 lost",
    ]


def test_turning_ties_into_losses_does_not_win_a_comparison():
    words = words_in(compare_results({"Timid": Summary(42, 6, 52), "Bold": Summary(41, 18, 41)}))
    assert words[0] == "Win rate, counting a tie as half a win"
    assert words.index("Bold") < words.index("50.0%") < words.index("Timid") < words.index("45.0%")


def test_intervals_with_ties_hold_the_truth_95_times_in_100():
    rng, hits = random.Random(1), 0
    for _ in range(2000):
        games = [rng.random() for _ in range(200)]
        wins, losses = sum(game < 0.3 for game in games), sum(game > 0.6 for game in games)
        ranking = compare_results({"Bot": Summary(wins, 200 - wins - losses, losses)})
        low, high = re.search(r"\((.+)% to (.+)%\)", repr(ranking)).groups()
        hits += float(low) <= 45 <= float(high)
    assert 0.935 < hits / 2000 < 0.965


def test_names_stay_text_and_long_ones_are_cut():
    name = '<b>"x"</b> & 张三'
    words = words_in(compare_results({name: Summary(1, 0, 1), "W" * 99: Summary(1, 0, 1)}))
    assert name in words
    assert "W" * 14 + "…" in words


@given(st.dictionaries(st.text(), summaries, min_size=1, max_size=4))
def test_any_results_stay_inside_their_chart(results):
    for summary in results.values():
        low, high = summary.interval
        assert 0 <= low <= summary.win_rate <= high <= 1
    picture = ElementTree.fromstring(compare_results(results)._repr_svg_())
    dots = [float(dot.get("cx")) for dot in picture.findall("{*}circle")]
    assert len(dots) == len(results)
    assert dots == sorted(dots, reverse=True)
    assert 0 < dots[-1] <= dots[0] < float(picture.get("width"))


@pytest.mark.parametrize(
    ("results", "message"),
    [
        ({}, "nothing to compare"),
        ([Summary(1, 0, 0)], "Give a dict"),
        ({"A": 0.4}, "not a summary"),
    ],
)
def test_bad_results_are_explained(results, message):
    with pytest.raises((TypeError, ValueError), match=message):
        compare_results(results)
