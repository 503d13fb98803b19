"""Finds the answers that a student wrote in words, by the text of the questions alone."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from grading.results import WrittenAnswer
from grading.submission.notebook_file import Cell

PLACEHOLDER = "YOUR ANSWER HERE"
LONGEST_ANSWER = 10_000

_LABEL = re.compile(r"^\*\*Your answer\b[^*\n]*\*\*(?: \([^)\n]*\))?:?", re.MULTILINE)
_NOT_THE_STUDENTS = re.compile(rf"{_LABEL.pattern}|{PLACEHOLDER}|^#+ *\w+ SOLUTION$", re.MULTILINE)
_NEXT_PART = re.compile(r"\s*#{2,3} (?!.*answer)", re.IGNORECASE)
_CHECK = re.compile(r"^(?:# )?check[.(]", re.MULTILINE)


def written_answers(questions: Mapping[str, str], cells: list[Cell]) -> list[WrittenAnswer]:
    """An answer is all that stands between its question and the next part of the lesson.

    Where a question was deleted or reworded, the cells labelled "Your answer" go by their order.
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
            start = _first_match(_LABEL, cells, [labelled[number]])
        text = ""
        if start is not None:
            index, rest = start
            others = [each for each in patterns.values() if each is not pattern]
            text = _tidy([rest, *_until_the_next_part(cells[index + 1 :], others)])
        answers.append(WrittenAnswer(id, questions[id], text))
    return answers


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


def _until_the_next_part(cells: list[Cell], questions: list[re.Pattern[str]]) -> Iterator[str]:
    def belongs(cell: Cell) -> bool:
        if cell.kind == "file" or (cell.kind == "code" and _CHECK.search(cell.source)):
            return False
        starts_a_part = _NEXT_PART.match(cell.source) and not _LABEL.search(cell.source)
        return not starts_a_part and not any(each.search(cell.source) for each in questions)

    return (cell.source for cell in takewhile(belongs, cells))


def _tidy(parts: list[str]) -> str:
    texts = (_NOT_THE_STUDENTS.sub("", part).strip() for part in parts)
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
