"""Homework: a list that is shared, and an __iter__ that gives a traceback."""

from typing import Any

from grading.checking import Fix, expect
from grading.exercises.lesson_03_deck.shared import iter_returns_list

team = Fix(
    "team",
    "Team",
    faulty="""
    class Team:
        def __init__(self, names=[]):
            self.names = names

        def add(self, name):
            self.names.append(name)

        def __len__(self):
            return len(self.names)

        def __iter__(self):
            return self.names
    """,
)


@team.check(
    hints=[
        "`self.names = names` makes an alias. Which list is it another name for?",
        "Compare with `Bag`: what is its default, and what does it do with a list that it gets?",
    ],
)
def own_names(Team: Any) -> None:
    """add() changes this team, and nothing else."""
    red = Team()
    blue = Team()
    red.add("Ana")
    expect(len(blue), 0)
    expect(len(red), 1)
    friends = ["Bo", "Cy"]
    green = Team(friends)
    green.add("Di")
    expect(friends, ["Bo", "Cy"])
    expect(len(green), 3)


@team.check(
    cases=lambda rng: [{"name": "Di"}, {"name": f"Player {rng.randint(2, 99)}"}],
    hints=[
        "Read the last line of the error. What does a loop need `__iter__` to return?",
        "Compare with `Playlist.__iter__`.",
    ],
)
def loops_in_order(Team: Any, name: str) -> None:
    """A loop sees the names in order."""
    team = Team(["Cy", "Bo"])
    team.add(name)
    expect(list(team), ["Cy", "Bo", name])
    expect(list(team), ["Cy", "Bo", name], "The first loop changed the team.")


@team.mistake(own_names, look=r"self\.names\s*=\s*names\b", wrong={"list(names)": "names"})
def keeps_callers_list(Team: Any, got: object) -> bool:
    """The team keeps the caller's list, not a copy. The default is repaired, but a list that is
    given still gets a second name."""
    return got == ["Bo", "Cy", "Di"]


team.mistake(loops_in_order, look="def __iter__", wrong={"iter(": "("})(iter_returns_list)
