"""Whose work a group's is. Groups may change from one lesson to the next."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from grading.classroom.facts import Attempt, Download, Roster

Who = TypeVar("Who", bound=Hashable)


class Listing(NamedTuple, Generic[Who]):
    """A group's members by one roster."""

    roster: Roster
    members: list[Who]


class Groups(Generic[Who]):
    """`listings` are by a group's name, newest first, and `names` are by sender.

    `came_in` has the ids of each attempt's downloads.
    """

    def __init__(
        self,
        listings: Mapping[str, list[Listing[Who]]],
        names: Mapping[str, str],
        attempts: Sequence[Attempt],
        downloads: Sequence[Download],
        came_in: Mapping[str, set[str]],
    ) -> None:
        self._listings, self._names, self._downloads = listings, names, came_in
        self._sizes = {download.id: len(download.attempts) for download in downloads}
        self._by_lesson: dict[str, set[str]] = defaultdict(set)  # downloads of groups' work
        self._senders: dict[tuple[str, str], set[str]] = defaultdict(set)  # by download and name
        for attempt in (attempt for attempt in attempts if attempt.sender.key in names):
            for id in self._downloads[attempt.id]:
                self._by_lesson[attempt.lesson].add(id)
                self._senders[id, names[attempt.sender.key]].add(attempt.sender.key)

    def has_namesake(self, attempt: Attempt) -> bool:
        name = self._names[attempt.sender.key]
        return any(len(self._senders[id, name]) > 1 for id in self._downloads[attempt.id])

    def members(self, attempt: Attempt) -> tuple[list[Who], set[Who]]:
        """Those who get this work, and those about whom the rosters differ."""
        first, *others = self._likeliest_first(attempt)
        doubted = {who for other in others for who in set(other.members) ^ set(first.members)}
        return first.members, doubted

    def _likeliest_first(self, attempt: Attempt) -> list[Listing[Who]]:
        listings = self._listings[self._names[attempt.sender.key]]

        def given_with(downloads: set[str]) -> list[Listing[Who]]:
            return [one for one in listings if not downloads.isdisjoint(one.roster.downloads)]

        def rank(listing: Listing[Who]) -> tuple[int, int]:
            """One that came with the term's folder says least, or with a few late files."""
            downloads = listing.roster.downloads
            return len(downloads), -max(self._sizes.get(id, 0) for id in downloads)

        same_lesson = given_with(self._by_lesson[attempt.lesson])
        if own := given_with(self._downloads[attempt.id]):
            # Another section may have a group of the same name.
            members = {who for listing in own for who in listing.members}
            same_lesson = [one for one in same_lesson if members.intersection(one.members)]
        if same_lesson:
            return sorted(same_lesson, key=rank)
        for lesson in sorted(self._by_lesson, reverse=True):
            if lesson < attempt.lesson and (earlier := given_with(self._by_lesson[lesson])):
                # A roster that came by itself may be for any week.
                alone = [one for one in listings if not one.roster.downloads]
                return [one for one in listings if any(one is it for it in (*earlier, *alone))]
        return listings
