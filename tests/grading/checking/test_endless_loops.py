"""An endless loop is proved once, and costs only the checks that it stops."""

from grading.checking import Exercise, expect
from grading.checking.trial import CheckSettings, Trial
from tests.programs import workspace_of

COUNT = """
def step(n):
    return n - 2

def count_down(n):
    while n != 0:
        n = step(n)
    return n
"""


def outcomes(*actions):
    exercise = Exercise("count", "count_down")

    @exercise.check()
    def ends(count_down, action):
        """It ends."""
        expect(action(count_down), 0)

    trial = Trial(exercise, workspace_of(COUNT), CheckSettings())
    return [trial.try_case(exercise.checks[0], {"action": each}) for each in actions]


def test_the_same_loop_is_not_proved_at_full_length_again():
    first, second = outcomes(lambda count: count(1), lambda count: count(3))
    assert first.stuck_in.co_name == second.stuck_in.co_name == "count_down"
    assert first.steps > 200_000 > 10 * second.steps


def test_calls_that_end_still_pass_however_many_they_are():
    endless, short, many = outcomes(
        lambda count: count(1),
        lambda count: count(8),
        lambda count: sum(count(100) for _ in range(300)),
    )
    assert (bool(endless.error), short.error, many.error) == (True, None, None)
    assert many.steps > 40_000
