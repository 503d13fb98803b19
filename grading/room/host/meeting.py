"""One meeting of a class: what students tell it, and what staff decide. It is kept in memory."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from cardlib.blackjack.game import MOST_PLAYERS
from grading.checking.declarations import Lesson
from grading.room.host.games import BlackjackTable, Race
from grading.room.host.members import Member, Members, now
from grading.room.host.messages import Message
from grading.room.protocol import Refusal


class Meeting:
    def __init__(self, code: str, lessons: Mapping[str, Lesson]) -> None:
        self.members = Members(code)
        self.lessons = lessons
        self.chosen_lesson = ""
        self.held: dict[str, dict[str, int]] = {name: {} for name in lessons}  # the open ballots
        self.projected: dict[str, str] = {}  # the button that put it there, by its fields
        self.shows_names = False
        self.tables: list[BlackjackTable] = []
        self.race = Race(1)

    @property
    def lesson(self) -> Lesson | None:
        """The lesson that staff chose, or else the one that most students have open."""
        names = Counter(member.work.lesson for member in self.members.everyone())
        for name in [self.chosen_lesson, *(name for name, _ in names.most_common())]:
            if name in self.lessons:
                return self.lessons[name]
        return None

    def hear(self, member: Member, message: Message) -> None:
        if message.report or message.move:
            member.active_at = now()
            member.bell.set()
        if message.report:
            member.hear(message.report)
        table = self._table_of(member)
        match message.move:
            case "leave":
                self.members.remove(member)
            case "sit" | "deal":
                (table or self._free_table()).seat(member, wants_round=message.move == "deal")
            case "hit" | "stand" if table:
                table.play(member, message.move == "hit", message.step)
            case "race":
                self.race.enter(member)
            case suit if member.run:
                self.race.place(member.run, suit, message.step)

    def news_for(self, member: Member) -> dict[str, Any]:
        """All that the room ever tells a notebook. It holds nobody's results or code."""
        table = self._table_of(member)
        return {
            "stay": member.stay,
            "name": member.name,
            "held": self.held.get(member.work.lesson, {}),
            "plea_answered": member.plea_answered,
            "table": table.news_for(member) if table else None,
            "race": self.race.news_for(member),
        }

    def obey(self, button: dict[str, str]) -> None:
        """Do what a button on the board asks. It gives `do`, and the fields that this needs."""
        match button:
            case {"do": "take" | "give_back" | "helped" | "remove", "member": number}:
                self._attend_to(number, button["do"], button.get("helper", ""))
                return
            case {"do": "hold" | "vote_again" | "answer", "lesson": name, "prediction": id} if (
                name in self.lessons and id in self.lessons[name].predictions
            ):
                self.held[name].pop(id, None)
                if button["do"] != "answer":
                    self.held[name][id] = 1 if button["do"] == "hold" else 2
                # A lesson has several predictions, and staff may hold them all before it starts.
                if button["do"] != "hold":
                    self.projected = button
            case {"do": "welcome" | "progress" | "question" | "votes" | "mistake" | "race"}:
                self.projected = button
            case {"do": "new_race"}:
                self.race, self.projected = Race(self.race.number + 1), {"do": "race"}
                for member in self.members.everyone():
                    member.run = None
            case {"do": "names", "on": on}:
                self.shows_names = bool(on)
            case {"do": "door", "on": on}:
                self.members.is_open = bool(on)
            case {"do": "lesson", "lesson": name}:
                self.chosen_lesson, self.projected = name, {}
            case _:
                raise Refusal("The board has no such button. Load the page again.", 400)
        for member in self.members.everyone():
            member.bell.set()

    def tick(self) -> None:
        for table in self.tables:
            table.tick()

    def _attend_to(self, number: str, action: str, helper: str) -> None:
        member = next((m for m in self.members.everyone() if str(m.number) == number), None)
        if member is None:
            raise Refusal("That student has left.", 409)
        if action == "remove":
            self.members.ban(member)
        elif member.plea is None:
            raise Refusal(f"{member.name} has been helped already.", 409)
        elif action == "helped":
            member.plea_answered, member.plea, member.active_at = member.plea.id, None, now()
            member.bell.set()
        elif action == "take" and member.helper:
            raise Refusal(f"{member.helper} is already going to {member.name}.", 409)
        else:
            member.helper = (helper.strip() or "Someone") if action == "take" else ""

    def _table_of(self, member: Member) -> BlackjackTable | None:
        return next((table for table in self.tables if member in table.seats), None)

    def _free_table(self) -> BlackjackTable:
        for table in self.tables:
            if len(table.seats) < MOST_PLAYERS:
                return table
        self.tables.append(BlackjackTable(len(self.tables) + 1))
        return self.tables[-1]
