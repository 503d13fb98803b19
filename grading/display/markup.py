"""Results as HTML, for a notebook and for the report pages.

An untrusted notebook loses its styles and drawings, so the tags alone must read well.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from cardlib import Card, art
from grading.display import style, wording
from grading.display.difference import Difference, subtle_difference
from grading.display.escaping import prose_html, text_html
from grading.display.wording import NextStep
from grading.results import CheckResult, Diagnosis, ExerciseResult, Failure

_CARD_WIDTH, _ROW_WIDTH = 56, 560
_VERDICT = re.compile(r"# (?:expected|raised|raises)\b.*")


def panel(body: str, css: str = "") -> str:
    # Without the last two classes, text between dollar signs would be typeset as mathematics.
    return (
        f'<div class="cg tex2jax_ignore mathjax_ignore"><style>{style.BASE}{css}</style>'
        f"{body}</div>"
    )


def exercise(result: ExerciseResult, hints: int, step: NextStep | None = None) -> str:
    heading = _heading(result.title, wording.standing(result))
    closing = f'<div class="cg-end">{wording.ALL_PASSED}</div>'
    state = wording.state(result)
    body = heading + checklist(result, hints, step) + (closing if state == "passed" else "")
    return f'<div class="cg-box cg-{state}">{body}</div>'


def checklist(
    result: ExerciseResult,
    hints: int = 0,
    step: NextStep | None = None,
    *,
    every_failure: bool = False,
) -> str:
    """Notes, then checks. The first failure is open; with `every_failure` the rest can be."""
    parts = [note(diagnosis(each), "warning") for each in result.notes]
    failed = wording.explainable(result)
    for check in result.checks:
        row = _check_row(result, check)
        if step and step.check == check.id:
            parts.append(row + _next_step(step, hints))
        elif not check.failure or not any(check is each for each in failed):
            parts.append(row)
        elif check is failed[0]:
            parts.append(row + explanation(check.failure, hints))
        elif every_failure:
            details = explanation(check.failure)
            parts.append(f'<details class="cg-more"><summary>{row}</summary>{details}</details>')
        else:
            parts.append(row)
    return "".join(parts)


def progress(title: str, results: Sequence[ExerciseResult], notes: Sequence[str]) -> str:
    parts = [
        *(note(prose_html(text), "warning") for text in map(wording.outdated, results) if text),
        _heading(title, wording.score(results)),
        f'<div class="cg-bar"><div style="width:{wording.share_done(results):.0%}"></div></div>',
        *(note(prose_html(text), "warning") for text in notes),
    ]
    for result in results:
        standing = f'<span class="cg-score">{wording.standing(result)}</span>'
        parts.append(_row(wording.state(result), prose_html(result.title), f" {standing}"))
    parts.append(f'<div class="cg-end">{prose_html(wording.next_step(results))}</div>')
    done = bool(results) and all(wording.state(result) == "passed" for result in results)
    return f'<div class="cg-box{" cg-passed" if done else ""}">{"".join(parts)}</div>'


def note(html: str, tone: str) -> str:
    return f'<div class="cg-note cg-{tone}">{html}</div>'


def mark(state: str) -> str:
    label = state.replace("_", " ")
    return f'<b class="cg-{state}" role="img" aria-label="{label}">{wording.MARKS[state]}</b>'


def diagnosis(found: Diagnosis) -> str:
    html = prose_html(found.message)
    if line := found.line:
        where = text_html(wording.line_name(line))
        html += f"<br>Look at {where}, <code>{text_html(line.text.strip())}</code>."
    return html


def explanation(failure: Failure, hints: int = 0) -> str:
    parts = [evidence(failure)]
    if failure.diagnosis:
        parts.append(note(diagnosis(failure.diagnosis), "neutral"))
    return f'<div class="cg-why">{"".join(parts)}{_hints(failure.hints, hints)}</div>'


def _next_step(step: NextStep, hints: int) -> str:
    html = evidence(step.tried) if step.tried else ""
    if step.advice:
        html = f"<p>{prose_html(step.advice)}</p>{html}"
    elif html:
        html = f"<details><summary>{wording.TRIED_HEADING}</summary>{html}</details>"
    return f'<div class="cg-why cg-next">{html}{_hints(step.hints, hints)}</div>'


def _hints(hints: Sequence[str], opened: int) -> str:
    """Each hint is folded inside the one before."""
    parts = []
    for n, hint in enumerate(hints, 1):
        words, code = wording.hint_parts(hint)
        parts.append(
            f"<details{' open' if n <= opened else ''}><summary>Hint {n} of {len(hints)}"
            f"</summary><p>{prose_html(words)}</p>{_lines([text_html(code)]) if code else ''}"
        )
    return "".join(parts) + "</details>" * len(hints)


def evidence(failure: Failure) -> str:
    """What was tried and what came of it."""
    parts = []
    if failure.example:
        example = text_html("\n".join(failure.example))
        parts.append("<pre>" + _VERDICT.sub(r"<b>\g<0></b>", example) + "</pre>")
    if found := subtle_difference(failure.expected, failure.got):
        parts.append(_difference(found))
    elif values := wording.values_left_out(failure):
        parts.append(_lines([f"<i>{label:10}</i>{text_html(value)}" for label, value in values]))
    if rows := wording.card_rows(failure):
        figures = "".join(_figure(label, tuple(cards)) for label, cards in rows)
        parts.append(f'<div class="cg-cards">{figures}</div>')
    if failure.message:
        parts.append(f"<p>{prose_html(failure.message)}</p>")
    if failure.trace:
        lines = [
            f"<i>{text_html(wording.place(line))}:</i>  {text_html(line.text.strip())}"
            for line in failure.trace
        ]
        parts.append(f"<p>{wording.TRACE_HEADING}</p>{_lines(lines)}")
    return "".join(parts)


def _heading(title: str, score: str) -> str:
    return (
        f'<div class="cg-head"><b>{prose_html(title)}</b> '
        f'<span class="cg-score">{score}</span></div>'
    )


def _row(state: str, html: str, after: str = "") -> str:
    return f'<div class="cg-row">{mark(state)} <span>{html}</span>{after}</div>'


def _check_row(result: ExerciseResult, check: CheckResult) -> str:
    waiting = wording.waiting(result, check)
    aside = f" <i>— {prose_html(waiting)}</i>" if waiting else ""
    return _row(check.status, prose_html(check.title) + aside)


def _lines(lines: list[str]) -> str:
    return "<pre>" + "\n".join(lines) + "</pre>"


def _difference(found: Difference) -> str:
    lines = [
        f"<i>{label:10}</i>{text_html(found.shared)}<u>{text_html(at)}</u>{text_html(rest)}"
        for label, (at, rest) in (("expected", found.expected), ("got", found.got))
    ]
    return _lines([*lines, f"<i>{' ' * (10 + found.column)}^ {found.caption}</i>"])


@lru_cache(maxsize=256)  # a class fails on the same few examples
def _figure(label: str, cards: tuple[Card, ...]) -> str:
    # A stripped drawing leaves stray digits behind. So only the style sheet, which is stripped
    # with it, reveals the drawing and hides the names that stand in for it.
    names = f'<span class="cg-alt"> {" ".join(map(str, cards))}</span>'
    drawing = art.fan_svg(cards, width=_CARD_WIDTH, max_width=_ROW_WIDTH)
    shown = f'<div class="cg-art" style="display:none">{drawing}</div>'
    return f"<div>{shown}<div>{prose_html(label)}{names}</div></div>"
