"""A student's code as numbered, coloured lines of HTML."""

import re
from functools import cache, lru_cache
from html import escape

from pygments.lexers.python import PythonLexer

from grading.display.escaping import visible
from grading.results import ExerciseResult

_MOST_CHARACTERS = 60_000
_LONGEST_COLOURED = 2_000  # the lexer can be very slow on a long, odd line
_CLASSES = {
    "Token.Keyword": "k",
    "Token.Operator.Word": "k",
    "Token.Name.Function": "f",
    "Token.Name.Class": "f",
    "Token.Name.Decorator": "f",
    "Token.Name.Builtin": "b",
    "Token.Name.Exception": "b",
    "Token.Literal.String": "s",
    "Token.Literal.Number": "n",
    "Token.Comment": "c",
}
# One line, or as many as its triple-quoted strings run over.
_PIECE = re.compile(r"""^(?:\"\"\".*?\"\"\"|'''.*?'''|#[^\n]*|[^\n])*""", re.DOTALL | re.MULTILINE)


def listing(exercise: ExerciseResult) -> str:
    """The exercise's code, with the lines that a diagnosis points at picked out."""
    code = visible(exercise.code[:_MOST_CHARACTERS]).rstrip()
    failures = (check.failure for check in exercise.checks if check.failure)
    diagnoses = [*exercise.notes, *(each.diagnosis for each in failures if each.diagnosis)]
    # The text must match too, as a diagnosis may point into another cell.
    blamed = {(d.line.number, visible(d.line.text).strip()) for d in diagnoses if d.line}
    coloured = [line for piece in _PIECE.findall(code) for line in _coloured(piece)]
    rows = []
    for number, (text, html) in enumerate(
        zip(code.split("\n"), coloured, strict=True), exercise.first_line
    ):
        flag = ' class="blamed"' if (number, text.strip()) in blamed else ""
        rows.append(f'<span data-line="{number}"{flag}>{html}\n</span>')
    if len(exercise.code) > _MOST_CHARACTERS:
        rows.append("<span>… the rest is too long to show.</span>")
    return f'<pre class="listing">{"".join(rows)}</pre>'


def _coloured(piece: str) -> tuple[str, ...]:
    return tuple(escape(piece).split("\n")) if len(piece) > _LONGEST_COLOURED else _lexed(piece)


@lru_cache(maxsize=4096)  # lexing is most of a page's cost, and classmates write the same lines
def _lexed(piece: str) -> tuple[str, ...]:
    parts = []
    for _, token, text in _lexer().get_tokens_unprocessed(piece):
        html = escape(text)
        if name := _class_of(str(token)):
            html = "\n".join(f'<span class="{name}">{line}</span>' for line in html.split("\n"))
        parts.append(html)
    return tuple("".join(parts).split("\n"))


@cache
def _class_of(token: str) -> str:
    return next((name for kind, name in _CLASSES.items() if token.startswith(kind)), "")


@cache
def _lexer() -> PythonLexer:
    return PythonLexer()
