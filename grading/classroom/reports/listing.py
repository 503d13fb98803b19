"""A student's code as numbered, coloured lines of HTML."""

import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grading.display.escaping import prose_html, text_html, visible
from grading.results import ExerciseResult, Remark

_MOST_CHARACTERS = 60_000
_LONGEST_COLOURED = 2_000  # the lexer can be very slow on a long, odd line
_LEXER, _FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
# One line, or as many as its triple-quoted strings run over.
_PIECE = re.compile(r"""^(?:\"\"\".*?\"\"\"|'''.*?'''|#[^\n]*|[^\n])*""", re.DOTALL | re.MULTILINE)


def listing(exercise: ExerciseResult, remarks: Sequence[Remark] = (), signed: bool = False) -> str:
    """The exercise's code, with the lines that a diagnosis points at picked out."""
    code = visible(exercise.code[:_MOST_CHARACTERS]).rstrip()
    failures = (check.failure for check in exercise.checks if check.failure)
    diagnoses = [*exercise.notes, *(failure.diagnosis for failure in failures if failure.diagnosis)]
    # The text must match too, as a diagnosis may point into another cell.
    blamed = {(d.line.number, visible(d.line.text).strip()) for d in diagnoses if d.line}
    coloured = [line for piece in _PIECE.findall(code) for line in _coloured(piece)]
    rows = []
    for number, (text, html) in enumerate(
        zip(code.split("\n"), coloured, strict=True), exercise.first_line
    ):
        flag = ' class="blamed"' if (number, text.strip()) in blamed else ""
        rows.append(f'<span data-line="{number}"{flag}>{html}\n</span>')
        for remark in remarks:
            if (remark.exercise, remark.line) == (exercise.id, number):
                by = f" <i>— {text_html(remark.marked_by)}</i>" * signed
                data = f' data-text="{escape(remark.text)}"' * signed
                rows.append(f'<em class="remark"{data}>{prose_html(remark.text)}{by}</em>')
    if len(exercise.code) > _MOST_CHARACTERS:
        rows.append("<span>… the rest is too long to show.</span>")
    return f'<pre class="listing">{"".join(rows)}</pre>'


@lru_cache(maxsize=4096)  # lexing is most of a page's cost, and classmates write the same lines
def _coloured(piece: str) -> list[str]:
    if len(piece) > _LONGEST_COLOURED:
        return escape(piece).split("\n")
    return highlight(piece + "\n", _LEXER, _FORMATTER).split("\n")[:-1]
