"""Who is in the room, and who may come in."""

import asyncio
import secrets
import time
from collections import deque
from dataclasses import dataclass, field, replace
from itertools import count

from cardlib import HouseOfCards
from grading.room.host.messages import MOST_ITEMS, Checked, Message, Plea, Report
from grading.room.protocol import LONGEST_NAME, Refusal

MOST_MEMBERS = 500
MOST_WRONG_CODES = 20  # a minute, from one address
GRACE_SECONDS = 3  # between one message and the next
REMOVED = "The staff have removed you from the room."

now = time.monotonic


@dataclass
class Work:
    """What one student has done in one lesson."""

    lesson: str = ""
    exercise: str = ""
    results: dict[str, Checked] = field(default_factory=dict)
    votes: dict[tuple[str, int], str] = field(default_factory=dict)
    mistakes: set[tuple[str, str]] = field(default_factory=set)  # (exercise, summary)

    def add(self, report: Report) -> None:
        """Add, and not replace: a kernel that has restarted reports only what came since."""
        self.exercise = report.exercise or self.exercise
        for exercise, result in report.results.items():
            if exercise in self.results or len(self.results) < MOST_ITEMS:
                self.results[exercise] = result
            if result.summary and len(self.mistakes) < MOST_ITEMS:
                self.mistakes.add((exercise, result.summary))
        for vote in report.votes:
            # Whoever has been shown the answer cannot change their guess.
            has_voted = any((vote.prediction, ballot) in self.votes for ballot in (0, 1, 2))
            if (vote.ballot or not has_voted) and len(self.votes) < MOST_ITEMS:
                self.votes[vote.prediction, vote.ballot] = vote.guess


@dataclass
class Run:
    """One student's game in the race."""

    game: HouseOfCards
    moves: list[str] = field(default_factory=list)
    moved_at: float = 0


@dataclass(eq=False)
class Member:
    """One notebook. `number` stands for it on the pages, where its `key` must never appear."""

    number: int
    name: str
    key: str
    address: str
    work: Work = field(default_factory=Work)
    run: Run | None = None
    plea: Plea | None = None
    plea_answered: str = ""
    helper: str = ""
    asked_at: float = 0
    active_at: float = field(default_factory=now)
    here_until: float = 0
    listeners: int = 0
    stay: str = field(default_factory=secrets.token_hex, init=False)  # a new one asks for a report
    bell: asyncio.Event = field(default_factory=asyncio.Event, init=False)  # there may be news

    @property
    def is_here(self) -> bool:
        return self.listeners > 0 or now() < self.here_until

    def hear(self, report: Report) -> None:
        if report.lesson != self.work.lesson:
            self.work = Work(report.lesson)
        self.work.add(report)
        if report.plea and report.plea.id != self.plea_answered:
            if self.plea is None:  # asking again keeps one's place
                self.asked_at, self.helper = now(), ""
            self.plea = report.plea


class Members:
    def __init__(self, code: str) -> None:
        self.code = code
        self.is_open = True
        self.by_key: dict[str, Member] = {}
        self._numbers = count(1)
        # A message that was on its way must not bring back someone who has left.
        self._left: deque[str] = deque(maxlen=MOST_MEMBERS)
        self._banned: set[tuple[str, str]] = set()
        self._wrong_codes: dict[str, int] = {}
        self._minute_ends = 0.0

    def everyone(self) -> list[Member]:
        return list(self.by_key.values())

    def admit(self, message: Message, address: str) -> Member:
        """The member who sent this message, who is new if its key is."""
        if message.key not in self.by_key:
            if message.key in self._left:
                raise Refusal(REMOVED)
            self._require_code(message.code, address)
            self.by_key[message.key] = self._newcomer(message, address)
        member = self.by_key[message.key]
        member.here_until = now() + GRACE_SECONDS
        return member

    def remove(self, member: Member) -> None:
        del self.by_key[member.key]
        self._left.append(member.key)
        member.here_until = 0
        member.bell.set()

    def ban(self, member: Member) -> None:
        if member.is_here:  # removing the row of someone who is away only tidies the board
            self._banned.add((member.address, member.name.casefold()))
        self.remove(member)

    def _require_code(self, code: str, address: str) -> None:
        if now() > self._minute_ends:
            self._wrong_codes, self._minute_ends = {}, now() + 60
        if self._wrong_codes.get(address, 0) >= MOST_WRONG_CODES:
            raise Refusal("Too many wrong codes came from this computer. Wait a minute.", 429)
        if not secrets.compare_digest(code.encode(), self.code.encode()):
            self._wrong_codes[address] = self._wrong_codes.get(address, 0) + 1
            raise Refusal("The code at the end of the address is wrong. Look at the projector.")

    def _newcomer(self, message: Message, address: str) -> Member:
        name = " ".join(message.name.split())
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise Refusal(f"A name needs 1 to {LONGEST_NAME} printable characters.")
        taken = {member.name.casefold(): member for member in self.by_key.values()}
        for number in count(1):
            label = name if number == 1 else f"{name} ({number})"
            if (address, label.casefold()) in self._banned:
                raise Refusal(REMOVED)
            earlier = taken.get(label.casefold())
            if earlier is None:
                break
            if earlier.address == address and not earlier.is_here:
                # A restarted kernel. It keeps the row, which it cannot read, but no game in play.
                del self.by_key[earlier.key]
                is_playing = earlier.run and earlier.run.game.card
                return replace(earlier, key=message.key, run=None if is_playing else earlier.run)
        if not self.is_open:
            raise Refusal("The staff have closed the room to newcomers. Ask them to open it.")
        if len(self.by_key) >= MOST_MEMBERS:
            raise Refusal(f"The room is full: it holds {MOST_MEMBERS} students.")
        return Member(next(self._numbers), label, message.key, address)
