"""Sums up a meeting for its pages."""

import re
from collections import Counter

from grading.checking.declarations import Lesson
from grading.checking.values import describe
from grading.room.host.meeting import Meeting
from grading.room.host.members import Member, now

STUCK_TRIES = 3
QUIET_MINUTES = 5
MOST_BARS = 4
_PLAIN_GUESS = re.compile(r"-?\d{1,6}(\.\d{1,3})?|True|False|None")


def minutes_since(moment: float) -> int:
    return int(now() - moment) // 60


class Progress:
    """One student on the board. `exercise` is empty once the lesson is finished."""

    def __init__(self, member: Member, lesson: Lesson | None) -> None:
        self.member, work = member, member.work
        order = list(lesson.exercises if lesson else work.results)
        self.passed = [id for id, result in work.results.items() if result.passed == result.total]
        # A student who passes an exercise goes on to the next, and comes back to any skipped.
        start = order.index(work.exercise) if work.exercise in order else 0
        self.exercise = next((id for id in order[start:] + order if id not in self.passed), "")
        self.result = work.results.get(self.exercise)
        self.is_stuck = self.result is not None and self.result.tries >= STUCK_TRIES
        self.is_quiet = bool(self.exercise) and minutes_since(member.active_at) >= QUIET_MINUTES


class Overview:
    def __init__(self, meeting: Meeting) -> None:
        self.lesson = meeting.lesson
        members = sorted(meeting.members.everyone(), key=lambda member: member.name.casefold())
        self.everyone = [
            Progress(member, meeting.lessons.get(member.work.lesson)) for member in members
        ]
        name = self.lesson.name if self.lesson else None
        self.rows = [row for row in self.everyone if row.member.work.lesson == name]
        self._works = [row.member.work for row in self.rows]
        self.passed = Counter(id for row in self.rows for id in row.passed)
        self.working = Counter(row.exercise for row in self.rows)
        # Until staff choose, the projector follows the class.
        stage = "progress" if any(work.results for work in self._works) else "welcome"
        self.shown = meeting.projected or {"do": "race" if any(m.run for m in members) else stage}

    def racers(self, status: str) -> list[Member]:
        """The best score first, and of equal scores the one that was reached first."""
        runs = {row.member: row.member.run for row in self.everyone if row.member.run}
        members = [member for member, run in runs.items() if run.game.status == status]
        return sorted(members, key=lambda member: (-runs[member].game.score, runs[member].moved_at))

    def mistakes_now(self) -> list[tuple[tuple[str, str, str], int]]:
        """The commonest first, as (exercise, id, summary) and how many students have it."""
        results = [(row.exercise, row.result) for row in self.rows if row.member.is_here]
        return Counter(
            (exercise, result.mistake, result.summary)
            for exercise, result in results
            if result and result.mistake
        ).most_common(3)

    def mistakes_made(self) -> list[tuple[tuple[str, str], int]]:
        return Counter(mistake for work in self._works for mistake in work.mistakes).most_common()

    def votes(self, prediction: str) -> tuple[Counter[str], Counter[str]]:
        """The guesses in the first vote and in the second."""
        first = [w.votes.get((prediction, 1), w.votes.get((prediction, 0))) for w in self._works]
        second = [work.votes.get((prediction, 2)) for work in self._works]
        return Counter(filter(None, first)), Counter(filter(None, second))

    def answer(self, prediction: str) -> str:
        return describe(self.lesson.predictions[prediction].answer) if self.lesson else ""

    def guesses_to_project(self, prediction: str) -> list[str]:
        """The commonest. A guess is free text, so one student's alone must be a plain value."""
        first, second = self.votes(prediction)
        answer = self.answer(prediction)
        fit = [
            guess
            for guess, _ in (first + second).most_common()
            if max(first[guess], second[guess]) > 1
            or _PLAIN_GUESS.fullmatch(guess)
            or guess == answer
        ]
        # In an order that does not give the answer away.
        return sorted(
            guess for place, guess in enumerate(fit) if place < MOST_BARS or guess == answer
        )
