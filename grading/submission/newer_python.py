"""Recognises code that fails here only because it is written for a newer Python.

Each function gives the version that the code needs, or "" if that is not the trouble. A misspelt
name fails in the same way, so only names that really came later count.
"""

import ast
import re
import sys

_SYNTAX = {
    12: [
        r"""\b(?:rf|fr?)(["']).*\{[^{}]*(?:\1[^{}]*\1|\\)[^{}]*\}""",  # nested quotes
        r"""\b(?:rf|fr?)["'][^"']*\{\s*$""",  # a line break in braces
        r"^\s*type\s+\w+\s*[=\[]",
        r"^\s*(?:async\s+)?(?:class|def)\s+\w+\[.*\]\s*[(:]",
    ],
    14: [r"^\s*except\s+[\w.]+\s*,[\w.,\s]+:", r"""(?<![\w"'\\])t["'].*\{"""],
    15: [r"^\s*lazy\s+(?:import|from)\s", r"[\[{(]\s*\*\*?[\w.()]+\s+for\s"],
}
# What is new in the modules and types that a first course uses, as `dir` shows it.
_NAMES = {
    12: """itertools.batched math.sumprod random.binomialvariate Random.binomialvariate
        int.is_integer Fraction.is_integer typing.override typing.TypeAliasType
        collections.abc.Buffer csv.QUOTE_NOTNULL csv.QUOTE_STRINGS calendar.Day calendar.Month
        PosixPath.walk WindowsPath.walk""",
    13: """copy.replace math.fma statistics.kde statistics.kde_random enum.EnumDict re.PatternError
        typing.NoDefault typing.ReadOnly typing.TypeIs warnings.deprecated""",
    14: """functools.Placeholder heapq.heapify_max heapq.heappop_max heapq.heappush_max
        heapq.heappushpop_max heapq.heapreplace_max operator.is_none operator.is_not_none
        float.from_number date.strptime uuid.uuid7 PosixPath.copy PosixPath.move WindowsPath.copy
        WindowsPath.move annotationlib compression string.templatelib""",
    15: "frozendict math.fmax math.fmin math.integer math.signbit re.prefixmatch typing.TypeForm",
}
_KEYWORDS = {13: ["replace", "batched"], 14: ["map", "reduce"]}
_MISSING_NAME = re.compile(
    r"'(?:datetime\.)?(?P<owner>[\w.]+)' (?:object )?has no attribute '(?P<name>\w+)'"
    r"|cannot import name '(?P<imported>\w+)' from '(?P<module>[\w.]+)'"
    r"|(?:No module named|NameError: name) '(?P<missing>[\w.]+)'"
)
_REFUSED_KEYWORD = re.compile(
    r"\b(\w+)\(\) takes (?:no keyword arguments|at most 2 arguments \(3 given\))"
)


def for_syntax(line: str) -> str:
    for minor, patterns in _SYNTAX.items():
        if any(re.search(pattern, line[:500]) for pattern in patterns):
            return _if_newer(minor)
    return ""


def for_error(text: str) -> str:
    if found := _MISSING_NAME.search(text):
        parts = found.group("owner", "name", "module", "imported", "missing")
        name = ".".join(filter(None, parts))
        return _if_newer(next((minor for minor in _NAMES if name in _NAMES[minor].split()), 0))
    if found := _REFUSED_KEYWORD.search(text):
        return _if_newer(next((minor for minor in _KEYWORDS if found[1] in _KEYWORDS[minor]), 0))
    return ""


def for_annotation(undefined: str | None, statement: ast.stmt) -> str:
    """From 3.14 on, an annotation may name what is not defined yet, such as its own class."""
    for node in ast.walk(statement):
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        for part in ast.walk(annotation) if annotation else ():
            if isinstance(part, ast.Name) and part.id == undefined:
                return _if_newer(14)
    return ""


def _if_newer(minor: int) -> str:
    return f"3.{minor}" if minor > sys.version_info.minor else ""
