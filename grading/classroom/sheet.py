"""A CSV file as people save it, which can be written back with only some of its rows changed."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from grading.errors import InputError
from grading.submission.encoding import WINDOWS_PAGES, encoding_of

DELIMITERS = (",", ";", "\t", "|")
_WITHOUT_STROKES = str.maketrans("łøđðı", "loddi")
csv.field_size_limit(2**31 - 1)  # a worksheet holds whatever a student typed online


@dataclass(frozen=True, eq=False)
class Line:
    line: int
    source: str  # as the file has it, with its line end
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        cell = self.cells[column] if column is not None and column < len(self.cells) else ""
        return cell.strip().strip("\u200b\x1a")

    @cached_property
    def texts(self) -> list[str]:
        """The cells without surrounding spaces."""
        return [self[column] for column in range(len(self.cells))]


class Sheet:
    def __init__(self, text: str, encoding: str, delimiter: str) -> None:
        self.encoding, self.delimiter = encoding, delimiter
        self._byte_order_mark = "\ufeff" if text.startswith("\ufeff") else ""
        lines = io.StringIO(text.removeprefix("\ufeff"), newline="").readlines()
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        self.rows: list[Line] = []
        start = 0
        for cells in reader:
            self.rows.append(Line(start + 1, "".join(lines[start : reader.line_num]), cells))
            start = reader.line_num

    def has_stray_quote(self, row: Line) -> bool:
        """Whether a quotation mark opens a cell, and none closes it where it ends."""
        source = [row.source.rstrip().replace(f'" {self.delimiter}', f'"{self.delimiter}')]
        try:
            next(csv.reader(source, delimiter=self.delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            return True
        return False

    def with_cells(
        self, values: Mapping[int, Mapping[int, str] | None], keep: list[int] | None
    ) -> bytes:
        """The file with `values`, by line and column, and only the columns to `keep`, if named.

        A row that changes in neither way keeps its bytes. One whose value is None is left out.
        """
        pieces = [self._byte_order_mark]
        for row in self.rows:
            text = old = row.source.rstrip("\r\n")
            if (new := values.get(row.line, {})) is None:
                continue
            if new or (keep and len(row.cells) > 1):
                cells = row.cells + [""] * (max([*new, *(keep or ())]) + 1 - len(row.cells))
                cells = [new.get(column, cells[column]) for column in keep or range(len(cells))]
                text = self._line(cells, quote_all=self._line(row.cells, quote_all=True) == old)
            pieces += [text, row.source[len(old) :]]
        return "".join(pieces).encode(self.encoding)

    def _line(self, cells: list[str], quote_all: bool) -> str:
        out = io.StringIO()
        csv.writer(
            out, delimiter=self.delimiter, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
        ).writerow(cells)
        return out.getvalue().removesuffix("\r\n")


def text_of(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text of a roster, and an encoding that turns it back into the very same bytes."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        what = "a PDF" if data.startswith(b"%") else "a workbook or a zip"
        raise InputError(f"it is {what}, not a CSV file. Save or export the roster as CSV.")
    encoding = encoding or encoding_of(data, (*WINDOWS_PAGES, "mac_roman"))  # Excel for Mac
    text = data.decode(encoding, "replace")
    if "\x00" in text or text.encode(encoding, "replace") != data:
        raise InputError(
            f"it is not text in {encoding}. Export it again as CSV, or name its --encoding."
        )
    return text, encoding


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Only the letters and digits of `text`, without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold()).lower().translate(_WITHOUT_STROKES)
    # From the scripts of India on, a mark is a vowel or a tone, and tells one name from another.
    return "".join(
        char
        for char in letters
        if char.isalnum() or ("\u0900" <= char < "\ufe00" and unicodedata.category(char)[0] == "M")
    )


@lru_cache(maxsize=8192)
def number_in(cell: str) -> float | None:
    """The number in `8.5`, `8,5` or `1,000.00`; None for other text, or for one too long."""
    digits = re.sub(r"\s", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d{1,3}([.,]\d{3})+[.,]\d\d", digits):
        digits = re.sub(r"[.,](?=\d{3})", "", digits)
    if not re.fullmatch(r"-?(\d{1,12}([.,]\d*)?|[.,]\d+)([eE][+-]?0?\d)?", digits):
        return None
    return float(digits.replace(",", "."))
