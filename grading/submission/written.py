"""Finds the answers that a student wrote in words, by the text of the questions alone."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from grading.results import WrittenAnswer
from grading.submission.notebook_file import Cell

PLACEHOLDER = "YOUR ANSWER HERE"
LONGEST_ANSWER = 10_000

_LABEL = re.compile(r"^[#*_ ]*Your answer\b", re.MULTILINE)
_ADVICE = "double-click this cell to write, then press Shift+Enter"
_LABEL_LINE = re.compile(r"^[#*_ ]*Your answer\b[*_:. ]*(.*?)[*_: ]*$", re.MULTILINE)
_NOT_THE_STUDENTS = re.compile(rf"{PLACEHOLDER}|^#+ *\w+ SOLUTION$", re.MULTILINE)
_HEADING = re.compile(r"\s*#{1,3} (.*)")
_CHECK = re.compile(r"^(?:# )?check[.(]", re.MULTILINE)


def written_answers(
    questions: Mapping[str, str], cells: list[Cell], headings: Collection[str] = ()
) -> list[WrittenAnswer]:
    """An answer is all that stands between its question and the next part of the lesson.

    Where a question was deleted or reworded, the cells labelled "Your answer" go by their order.
    `headings` are those of the lesson as it was handed out, if known. Any other is the student's.
    """
    if not questions:
        return []
    if not any(cell.kind == "markdown" for cell in cells):
        cells = list(_with_comments_as_text(cells))
    patterns = {id: _pattern(text) for id, text in questions.items()}
    labelled = [index for index, cell in enumerate(cells) if _LABEL.search(cell.source)]
    answers = []
    for number, (id, pattern) in enumerate(patterns.items()):
        start = _first_match(pattern, cells, range(len(cells)))
        if start is None and len(labelled) == len(patterns):
            start = labelled[number], cells[labelled[number]].source
        text = ""
        if start is not None:
            index, rest = start
            others = [other for other in patterns.values() if other is not pattern]
            text = _tidy(_until_the_next_part(rest, cells[index + 1 :], others, headings))
        answers.append(WrittenAnswer(id, questions[id], text))
    return answers


def headings_in(cells: Iterable[Cell]) -> set[str]:
    found = (_HEADING.match(cell.source) for cell in cells if cell.kind == "markdown")
    return {heading[1].strip() for heading in found if heading}


def _pattern(question: str) -> re.Pattern[str]:
    words = re.findall(r"[^\W_]+", question)
    return re.compile(r"[\W_]+".join(words) + r"[?.!)`*_\"']*", re.IGNORECASE)


def _first_match(
    pattern: re.Pattern[str], cells: list[Cell], indexes: Iterable[int]
) -> tuple[int, str] | None:
    """The index of the cell, and its text after the match."""
    for index in indexes:
        if found := pattern.search(cells[index].source):
            return index, cells[index].source[found.end() :]
    return None


def _until_the_next_part(
    first: str, cells: list[Cell], questions: list[re.Pattern[str]], headings: Collection[str]
) -> list[str]:
    parts = [first]
    for cell in cells:
        if cell.kind == "code" and _CHECK.search(cell.source):
            break
        if any(question.search(cell.source) for question in questions):
            break
        heading = _HEADING.match(cell.source)
        if heading and not _LABEL.search(cell.source) and "answer" not in heading[1].lower():
            # In an unknown lesson, a heading is the student's if it has replaced the label.
            is_answered = any(map(_LABEL.search, parts)) or _tidy(parts)
            if heading[1].strip() in headings if headings else is_answered:
                break
        parts.append(cell.source)
    return parts


def _without_label(line: re.Match[str]) -> str:
    """Keep whatever a student typed into the label, or between its brackets."""
    rest = line[1].replace(f"({_ADVICE})", "").replace(_ADVICE, "").strip("*_: ")
    return rest[1:-1].strip(", ") if re.fullmatch(r"\([^()]*\)", rest) else rest


def _tidy(parts: list[str]) -> str:
    texts = (_LABEL_LINE.sub(_without_label, part) for part in parts)
    texts = (_NOT_THE_STUDENTS.sub("", text).strip() for text in texts)
    text = "\n\n".join(filter(None, texts))
    return text if len(text) <= LONGEST_ANSWER else f"{text[:LONGEST_ANSWER]}… (cut short)"


def _with_comments_as_text(cells: list[Cell]) -> Iterator[Cell]:
    """Jupyter's export to .py writes a text cell as a block of comments."""
    for cell in cells:
        for block in re.split(r"\n\n+", cell.source):
            if all(line.startswith("#") for line in block.split("\n")):
                yield Cell("markdown", re.sub(r"(?m)^# ?", "", block))
            else:
                yield Cell(cell.kind, block)
