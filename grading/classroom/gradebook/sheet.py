"""A CSV file that can change some cells and keep every other byte, which `csv` cannot."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from grading.decoding import likeliest_code_page, unicode_encoding
from grading.errors import InputError

DELIMITERS = (",", ";", "\t", "|")
_LINE_END = re.compile(r"\r*\n|\r")


@dataclass(frozen=True, eq=False)
class Row:
    line: int
    cells: list[str]  # without quotes or surrounding spaces
    spans: list[tuple[int, int]]
    unclosed: bool  # a quotation mark opens a cell and never closes it

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    text: str
    encoding: str
    delimiter: str

    def rows(self) -> Iterator[Row]:
        """The rows that hold anything."""
        stop = re.escape(self.delimiter)
        field = re.compile(rf' *"((?:[^"]++|"")*+)" *(?=[{stop}\r\n]|\Z)|[^{stop}\r\n]*')
        at, line = len(self.text) - len(self.text.lstrip("\ufeff")), 1
        while at < len(self.text):
            start, cells, spans, unclosed = at, [], [], False
            while found := field.match(self.text, at):
                quoted = found[1] is not None
                cell = found[1].replace('""', '"') if quoted else found[0]
                unclosed |= not quoted and cell.lstrip().startswith('"') and cell.count('"') == 1
                cells.append(re.sub(r"[\udc80-\udcff]", "\ufffd", cell).strip().strip("\u200b\x1a"))
                spans.append(found.span())
                at = found.end()
                if not self.text.startswith(self.delimiter, at):
                    break
                at += 1
            if any(cells):
                yield Row(line, cells, spans, unclosed)
            if end := _LINE_END.match(self.text, at):
                at = end.end()
            line += len(_LINE_END.findall(self.text, start, at))

    def with_column(self, column: int, values: Mapping[Row, str]) -> bytes:
        """The file with `values` in one column. A row that is too short is made longer."""
        pieces, done = [], 0
        for row in sorted(values, key=lambda row: row.spans[0]):
            short_by = max(0, column + 1 - len(row.spans))
            start, end = (row.spans[-1][1],) * 2 if short_by else row.spans[column]
            value = values[row]
            if self.delimiter in value or self.text.startswith('"', start, end):
                value = f'"{value}"'
            pieces += [self.text[done:start], self.delimiter * short_by, value]
            done = end
        return "".join([*pieces, self.text[done:]]).encode(self.encoding, "surrogateescape")


def text_of(data: bytes) -> tuple[str, str]:
    """The text of a roster, and an encoding that turns it back into the very same bytes."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        what = "a PDF" if data.startswith(b"%") else "a workbook or a zip"
        raise InputError(f"it is {what}, not a CSV file. Save or export the roster as CSV.")
    encoding = unicode_encoding(data) or likeliest_code_page(data)
    for each in (encoding, "cp1252"):
        try:
            text = data.decode(each, "surrogateescape")
            if text.encode(each, "surrogateescape") == data and "\x00" not in text:
                return text, each
        except UnicodeError:
            continue
    raise InputError("it is damaged, or is not text. Export it again as CSV.")


def number_in(cell: str) -> float | None:
    """The number in `8.5`, `8,5` or `1,000.00`; None for any other text."""
    digits = re.sub(r"\s", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d{1,3}([.,]\d{3})+[.,]\d\d", digits):
        digits = re.sub(r"[.,](?=\d{3})", "", digits)
    if not re.fullmatch(r"-?(\d{1,12}[.,]?\d*|[.,]\d+)([eE][+-]?0?\d)?", digits):
        return None
    return float(digits.replace(",", "."))
