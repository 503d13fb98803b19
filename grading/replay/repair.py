"""Makes a cell into Python that compiles, losing as little as it can and moving no line."""

import ast
import re
import warnings
from dataclasses import dataclass, field

BROKEN_METHOD = "this method could not be read"

_MAGICS_THAT_RUN_CODE = ("time", "timeit", "capture", "prun", "debug")
_TIMED_LINE = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+(.*)")
_MAGIC_LINE = re.compile(
    r"^(\s*)([%!?]|[\w, ]+=\s*[%!]|[\w.]+\?\??\s*$|(pip|conda|cd|ls|cat|run|matplotlib) +[\w./-])"
)
_CONTINUES = re.compile(r"(else|elif|except|finally)\b|[)\]}#]")
_STARTS_DEFINITION = re.compile(r"\s*(async\s+def|def|class)\s+(\w+)")
_MOST_PIECES_IN_A_STATEMENT = 200


@dataclass
class Damage:
    """A syntax error, and the class or function that it is in."""

    line: int
    problem: str
    owner: str


@dataclass
class RepairedCell:
    text: str
    damage: list[Damage] = field(default_factory=list)
    file_to_write: str = ""  # from %%writefile; `text` is then that file's content


def repair(source: str) -> RepairedCell:
    if _error_in(source.split("\n")) is None:
        return RepairedCell(source)
    lines = source.replace("\0", "").split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if magic := re.match(r"\s*%%(\w+)(.*)", lines[first]):
        if magic[1] in ("writefile", "file") and magic[2].split():
            return RepairedCell("\n".join(lines[first + 1 :]), file_to_write=magic[2].split()[-1])
        if magic[1] not in _MAGICS_THAT_RUN_CODE:
            return RepairedCell("")
        lines[first] = ""
    elif lines[first].startswith(">>>"):
        lines = [re.sub(r"^(>>>|\.\.\.)( |$)", "", line) for line in lines]
    else:  # IPython forgives a cell that is indented as a whole
        margin = lines[first][: _indent(lines[first])]
        lines = [line.removeprefix(margin) for line in lines]
    cell = RepairedCell("")
    cell.text = "\n".join(_salvage([], lines, 0, cell.damage, owner=""))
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


def _without_magics(before: list[str], block: list[str]) -> tuple[list[str], SyntaxError | None]:
    """Only a line that Python rejects is a magic: `%` can also start a continued line."""
    block = list(block)
    while error := _error_in(before + block):
        index = (error.lineno or 0) - len(before) - 1
        line = block[index] if 0 <= index < len(block) else ""
        if timed := _TIMED_LINE.match(line):
            block[index] = timed[1] + timed[2]
        elif magic := _MAGIC_LINE.match(line):
            block[index] = f"{magic[1]}pass"
        else:
            break
    return block, error


def _salvage(
    header: list[str], lines: list[str], offset: int, damage: list[Damage], owner: str
) -> list[str]:
    """Keep each statement of a cell, or each member of a class, that compiles under `header`."""
    lines, error = _without_magics(header, lines)
    if error is None:
        return lines
    margin = _indent(next(filter(_is_code, lines), "")) if header else 0
    starts = _statement_starts(lines, margin)
    kept = lines[: starts[0]]
    position = 0
    while position < len(starts) - 1:
        start = starts[position]
        # A statement takes in the next pieces too when a string or a bracket runs on into them.
        for end in range(position + 1, min(len(starts), position + _MOST_PIECES_IN_A_STATEMENT)):
            block, error = _without_magics(header, lines[start : starts[end]])
            if error is None or not re.search("never closed|unterminated tri|EOF", error.msg):
                break
        if error is not None:
            end = position + 1
            block = _mend(header, lines[start : starts[end]], offset + start, damage, owner, margin)
        kept += block
        position = end
    return kept


def _statement_starts(lines: list[str], margin: int) -> list[int]:
    starts, decorated = [], False
    for index, line in enumerate(lines):
        if _is_code(line) and _indent(line) <= margin and not _CONTINUES.match(line.lstrip()):
            if not decorated:
                starts.append(index)
            decorated = line.lstrip().startswith("@")
    return [*(starts or [0]), len(lines)]


def _mend(
    header: list[str], block: list[str], offset: int, damage: list[Damage], owner: str, margin: int
) -> list[str]:
    head = next((i for i, line in enumerate(block) if not line.lstrip().startswith("@")), 0)
    definition = _STARTS_DEFINITION.match(block[head])
    name = definition[2] if definition else ""
    top, body = block[: head + 1], block[head + 1 :]
    is_class = definition is not None and definition[1] == "class" and not header
    if is_class and _error_in([*top, " pass"]) is None:
        found: list[Damage] = []
        mended = top + _salvage([*top], body, offset + len(top), found, name)
        if _error_in(mended) is None:
            damage += found
            return mended
        if (
            aligned := _without_misaligned(top, mended[len(top) :], offset, found, name)
        ) is not None:
            damage += found
            return aligned

    _, error = _without_magics(header, block)
    assert error is not None
    line = min(max((error.lineno or 1) - len(header), 1), len(block))
    damage.append(Damage(offset + line, error.msg.partition(" on line")[0], owner or name))
    indent = block[0][:margin] if _indent(block[0]) == margin else " " * margin
    stand_in = ["pass"]
    if header and name:
        stand_in = [f"def {name}(*arguments, **options): raise SyntaxError({BROKEN_METHOD!r})"]
        if head and block[0].strip() == "@property":
            stand_in.insert(0, "@property")
    # At the end of the block, so that the class still spans every line that was written.
    end = max(index for index, text in enumerate(block) if index == head or text.strip()) + 1
    lines = [""] * len(block)
    lines[end - len(stand_in) : end] = [indent + text for text in stand_in]
    return lines


def _without_misaligned(
    top: list[str], body: list[str], offset: int, damage: list[Damage], owner: str
) -> list[str] | None:
    """Each member compiles alone, so one is indented unlike the others. Line it up."""
    lines = top + body
    margin = _indent(next(filter(_is_code, body), ""))
    for _ in body:
        error = _error_in(lines)
        if error is None:
            return lines
        number = error.lineno or 0
        if not len(top) < number <= len(lines) or _indent(lines[number - 1]) >= margin:
            return None
        damage.append(Damage(offset + number, error.msg, owner))
        lines[number - 1] = " " * margin + lines[number - 1].lstrip()
    return None


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
