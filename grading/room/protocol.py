"""What both ends of a room agree on.

A notebook posts JSON to `PATH`. Each message holds the room's code, the student's name and a key
that only this notebook knows, and each report holds all the results so far. So any message can
join, and a room that has restarted learns everything again from the notebooks.
"""

PATH = "/room/1"  # the number is this protocol's version
LONGEST_NAME = 24
LONGEST_TEXT = 300
LONGEST_CODE = 20_000
# The room answers a listening notebook when it has news, or after this long.
LISTEN_SECONDS = 20
OTHER_SITE = "This site is not at the room's address. Check that, or ask for the room's own site."


class Refusal(Exception):
    """The room says no, in words for the person who asked. `status` is the HTTP status."""

    def __init__(self, reason: str, status: int = 403) -> None:
        super().__init__(reason)
        self.status = status
