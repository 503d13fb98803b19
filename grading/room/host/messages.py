"""What a notebook may say to the room. A message of any other shape or size is refused."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from grading.room.protocol import LONGEST_CODE, LONGEST_TEXT

LONGEST_MESSAGE = 256 * 1024
MOST_ITEMS = 100  # exercises, or votes, for one student

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Checked(Struct):
    """How one exercise stands. `tries` counts the failures in a row of the check `failing`."""

    passed: Count
    total: Count
    failing: Text = ""
    tries: Count = 0
    mistake: Text = ""
    summary: Text = ""


class Vote(Struct):
    """`ballot` is 1 or 2 while the answer is held back, and 0 when it is not."""

    prediction: Text
    ballot: Literal[0, 1, 2]
    guess: Text


class Plea(Struct):
    """A request for help: the only message that holds code."""

    id: Text
    note: Text = ""
    exercise: Text = ""
    code: Annotated[str, Meta(max_length=LONGEST_CODE)] = ""
    first_line: Count = 1
    line: Count = 0
    advice: Annotated[str, Meta(max_length=LONGEST_CODE)] = ""


class Report(Struct):
    lesson: Text
    exercise: Text
    results: Annotated[dict[Text, Checked], Meta(max_length=MOST_ITEMS)]
    votes: Annotated[list[Vote], Meta(max_length=MOST_ITEMS)]
    plea: Plea | None = None


class Message(Struct):
    """With `seen`, the version of the news that the notebook has, it waits for newer news."""

    code: Text
    key: Annotated[str, Meta(min_length=32, max_length=64)]
    name: Text
    seen: Text = ""
    report: Report | None = None
    move: Text = ""
    step: Count = 0  # the position that the move was chosen for
