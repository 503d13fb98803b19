"""Why a row is held for a person to look at."""

from typing import Literal, NamedTuple

Remedy = Literal["accept", "confirm", "exports", "typed", "open", "names", "marks", "disputes"]
# A score that is set elsewhere settles only the first of these. "open" needs that row's own review,
# and the rest are settled on other pages.
FOR_ALL_AT_ONCE = ("accept", "confirm", "exports", "typed")


class Cause(NamedTuple):
    title: str  # the same for all rows that have this cause
    detail: str = ""
    remedy: Remedy = "accept"
    is_public: bool = False  # the student's own notes say it already
    occasion: str = ""  # accepting it on one occasion does not accept it on another

    @property
    def text(self) -> str:
        return f"{self.title} {self.detail}".strip()

    @property
    def can_be_accepted(self) -> bool:
        return self.remedy in (*FOR_ALL_AT_ONCE, "open")
