"""Makes a cell into Python that compiles, losing as little as it can and moving no line."""

import ast
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import multimode

BROKEN_METHOD = "this method could not be read"

_CONTINUES = re.compile(r"(else|elif|except|finally)\b|[)\]}#]")
_STARTS_DEFINITION = re.compile(r"\s*(async\s+def|def|class)\s+(\w+)")
_METHOD = re.compile(r"\s*def\s+\w+\s*\(\s*self\b")
_MOST_PIECES_IN_A_STATEMENT = 200


@dataclass
class SyntaxProblem:
    """A syntax error, and the class or function that it is in."""

    line: int
    message: str
    owner: str
    text: str = ""  # the line, as it was written


@dataclass
class CompilableCell:
    text: str
    problems: list[SyntaxProblem] = field(default_factory=list)


def compiles(source: str) -> bool:
    return _error_in([source]) is None


def make_compilable(source: str) -> CompilableCell:
    if compiles(source):
        return CompilableCell(source)
    lines = source.replace("\0", "").split("\n")
    # Before version 9, IPython takes the first line's indentation off every line that has it.
    code = next(filter(_is_code, lines), "")
    lines = [line.removeprefix(code[: _indent(code)]) for line in lines]
    cell = CompilableCell("")
    cell.text = "\n".join(_salvage([], lines, 0, cell.problems, owner=""))
    return cell


def _error_in(lines: list[str]) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile("\n".join(lines), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error) or "the code is too deeply nested")
    return None


def _salvage(
    header: list[str], lines: list[str], offset: int, problems: list[SyntaxProblem], owner: str
) -> list[str]:
    """Keep each statement of a cell, or each member of a class, that compiles under `header`."""
    if _error_in(header + lines) is None:
        return lines
    if header:
        lines = [line[: _indent(line)].expandtabs(4) + line.lstrip() for line in lines]
    margin = _margin_of_members(lines) if header else 0
    starts = _member_starts(lines, margin) if header else _statement_starts(lines)
    kept = lines[: starts[0]]
    position = 0
    while position < len(starts) - 1:
        start = starts[position]
        # A statement takes in the next pieces too when a string or a bracket runs on into them.
        for end in range(position + 1, min(len(starts), position + _MOST_PIECES_IN_A_STATEMENT)):
            written = lines[start : starts[end]]
            block = _lined_up(written, margin) if header else written
            error = _error_in(header + block)
            if error is None or not re.search("never closed|unterminated tri|EOF", error.msg):
                break
        if error is not None:
            end = position + 1
            written = lines[start : starts[end]]
            block = _lined_up(written, margin) if header else written
            block = _without_broken_part(header, block, offset + start, problems, owner)
        elif header and _lined_up(written, margin) != written:
            problems.append(
                SyntaxProblem(offset + start + 1, "it is not in line with the methods", owner)
            )
        kept += block
        position = end
    return kept


def _starts(lines: list[str], may_start: Callable[[str], bool]) -> list[int]:
    starts, decorated = [], False
    for index, line in enumerate(lines):
        if _is_code(line) and may_start(line) and not _CONTINUES.match(line.lstrip()):
            if not decorated:
                starts.append(index)
            decorated = line.lstrip().startswith("@")
    return [*(starts or [0]), len(lines)]


def _statement_starts(lines: list[str]) -> list[int]:
    """A class goes on to its last method, past any stray line at the left edge."""
    starts: list[int] = []
    class_at: int | None = None
    for start, end in pairwise(_starts(lines, lambda line: _indent(line) == 0)):
        piece = lines[start:end]
        is_class = any(line.startswith("class ") for line in piece)
        has_method = any(_indent(line) and _METHOD.match(line) for line in piece)
        if class_at is not None and has_method and not is_class:
            del starts[class_at + 1 :]
            continue
        class_at = len(starts) if is_class else class_at
        starts.append(start)
    return [*starts, len(lines)]


def _margin_of_members(lines: list[str]) -> int:
    indents = [_indent(line) for line in lines if _METHOD.match(line) and _indent(line)]
    return min(multimode(indents), default=0) or _indent(next(filter(_is_code, lines), "")) or 4


def _member_starts(lines: list[str], margin: int) -> list[int]:
    def may_start(line: str) -> bool:
        looks_like_member = _METHOD.match(line) or line.lstrip().startswith("@")
        return _indent(line) <= margin or bool(looks_like_member and _indent(line) < 2 * margin)

    return _starts(lines, may_start)


def _head(block: list[str]) -> int:
    """Where a statement's own first line is, below any decorators."""
    is_own = (_is_code(line) and not line.lstrip().startswith("@") for line in block)
    return next((index for index, found in enumerate(is_own) if found), 0)


def _lined_up(block: list[str], margin: int) -> list[str]:
    head = _head(block)
    top = [" " * margin + line.lstrip() if _is_code(line) else line for line in block[: head + 1]]
    return top + block[head + 1 :]


def _without_broken_part(
    header: list[str], block: list[str], offset: int, problems: list[SyntaxProblem], owner: str
) -> list[str]:
    """Save what can be saved of a class. For anything else, give a placeholder."""
    head = _head(block)
    definition = _STARTS_DEFINITION.match(block[head])
    name = definition[2] if definition else ""
    top, body = block[: head + 1], block[head + 1 :]
    if definition and definition[1] == "class" and not header and not _error_in([*top, " pass"]):
        found: list[SyntaxProblem] = []
        mended = top + _salvage(top, body, offset + len(top), found, name)
        if _error_in(mended) is None:
            problems += found
            return mended

    error = _error_in(header + block)
    if error is None:
        return block
    line = min(max((error.lineno or 1) - len(header), 1), len(block))
    message = re.split(r" on line| \(detected at", error.msg)[0]
    problems.append(SyntaxProblem(offset + line, message, owner or name))
    decorators = [text.strip() for text in block[:head] if _is_code(text)]
    placeholder = ["pass"]
    if header and name and not any(f"@{name}." in text for text in decorators):  # not a setter
        placeholder = ["@property"] if "@property" in decorators else []
        placeholder.append(
            f"def {name}(*arguments, **options): raise SyntaxError({BROKEN_METHOD!r})"
        )
    # At the end of the block, so that the class still spans every line that was written.
    end = max(index for index, text in enumerate(block) if index == head or text.strip()) + 1
    indent = " " * _indent(block[head]) if header else ""
    lines = [""] * len(block)
    lines[end - len(placeholder) : end] = [indent + text for text in placeholder]
    return lines


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
