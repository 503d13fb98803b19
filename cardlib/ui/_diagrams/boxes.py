"""What a diagram is made of: boxes of rows, some of which point to other boxes."""

from dataclasses import dataclass, field
from unicodedata import east_asian_width

FONT_SIZE = 13
LETTER = 0.61 * FONT_SIZE  # the width of a letter in a fixed-width font
ROW = 21
TITLE = 27
PADDING = 10


@dataclass(eq=False)
class Row:
    """One line in a box. ``arrow`` is the kind of arrow that joins it to ``target``."""

    name: str
    value: str = ""
    target: "Box | None" = None
    arrow: str = "holds"
    faint: bool = False
    starts_section: bool = False
    is_new: bool = False


@dataclass(eq=False)
class Box:
    """A name, frame, object, container or class. A box with a ``parent`` is drawn below it.

    Boxes in two diagrams that stand for the same thing have the same ``identity``.
    """

    kind: str
    title: str = ""
    rows: list[Row] = field(default_factory=list)
    parent: "Box | None" = None
    x: float = 0
    y: float = 0
    identity: object = None

    @property
    def width(self) -> float:
        """The room that the longest line needs."""
        lines = [
            text_width(f"{row.name} = {row.value}" if row.value else row.name) for row in self.rows
        ]
        return max([text_width(self.title), *lines]) + 2 * PADDING

    @property
    def height(self) -> float:
        """The room that the title and the rows need."""
        return self.row_top(len(self.rows)) + (3 if self.title and self.rows else 0)

    def row_top(self, index: int) -> float:
        """Tell how far below the top of the box a row starts."""
        return (TITLE if self.title else 0) + index * ROW


def text_width(words: str) -> float:
    """Measure fixed-width text, where a Chinese character takes two places."""
    return LETTER * sum(2 if east_asian_width(letter) in "WF" else 1 for letter in words)


def shortened(words: str, most: int = 34) -> str:
    """Cut text that would make a box too wide."""
    return words if len(words) <= most else words[: most - 1] + "…"
