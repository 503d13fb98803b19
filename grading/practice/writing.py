"""The kinds of question that are answered with code: Tell apart and Write."""

import ast
import random
from collections.abc import Callable, Sequence
from functools import partial
from textwrap import dedent, indent

from cardlib.ui._diagrams.boxes import shortened
from grading.practice.question import Choice, Listing, Question
from grading.practice.running import Outcome, run, statements, transcript
from grading.practice.template import Template, Unsuitable

MOST_LINES = 40


def tell_apart(
    template: Template, examples: Sequence[str], shape: int, rng: random.Random
) -> Question:
    if not template.rules:
        raise ValueError("A Tell apart question needs a fork.")
    fork = shape % len(template.rules)
    number, versions = template.line_numbers[fork], [template.code(), template.code({fork})]
    rng.shuffle(versions)
    for example in examples:
        answer = "\n".join(statements(example))
        if (verdict := _differs(versions, answer)).is_right:
            return Question(
                "tell apart",
                f"These two versions differ only in line {number}. Write one or more lines that "
                "use the code. Your last line must give a different value with A than with B, or "
                "raise an error with only one of them.",
                (Listing(versions[0], "Version A"), Listing(versions[1], "Version B")),
                answer,
                f"{template.rules[fork]}\n{verdict.feedback}",
                f"{versions[0]}\n\n# One answer, with version A:\n{answer}",
                judge=partial(_judged, partial(_differs, versions)),
            )
    raise Unsuitable(f"no example tells apart the forms of line {number}")


def write(task: str, template: Template, examples: Sequence[str]) -> Question:
    code = template.code()
    owner = ast.parse(code).body[-1]
    if not (isinstance(owner, ast.ClassDef) and isinstance(owner.body[-1], ast.FunctionDef)):
        raise ValueError("A Write question's code must end with a class, and that with a method.")
    method, lines = owner.body[-1], code.split("\n")
    first = (method.decorator_list[0] if method.decorator_list else method).lineno - 1
    given = "\n".join(lines[:first]) + "\n"
    starter = dedent("\n".join(lines[first : method.body[0].lineno - 1])) + "\n    "
    _, sample = run(code, examples[0])
    if sample[0].error:
        raise Unsuitable(f"the code {sample[0]}: {sample[0].message}")
    return Question(
        "write",
        f"Write the method `{method.name}` of `{owner.name}`. {task}",
        (Listing(f"{given}    # Your method goes here."), Listing(transcript(sample), "Example")),
        dedent("\n".join(lines[first:])),
        "\n".join(template.rules),
        "\n".join([code, "", *statements(examples[0])]),
        starter=starter,
        judge=partial(_judged, partial(_works, template, examples, given, starter)),
    )


def _judged(judge: Callable[[str], Choice], typed: str) -> Choice:
    text = dedent(typed.expandtabs(4)).strip("\n").rstrip()
    if not text:
        return Choice(typed, False, "Write your answer in the box first.")
    if text.count("\n") >= MOST_LINES:
        return Choice(typed, False, f"A few lines are enough. The limit is {MOST_LINES}.")
    try:
        return judge(text)
    except SyntaxError as error:
        where = f"`{error.text.strip()}`" if error.text and error.text.strip() else "this"
        return Choice(typed, False, f"Python cannot read {where}: {error.msg}.")


def _differs(versions: Sequence[str], lines: str) -> Choice:
    with_a, with_b = (run(version, lines)[1] for version in versions)
    for one, other in zip(with_a[1:], with_b[1:], strict=True):
        if one != other:
            if run(versions[0], lines)[1] != with_a:
                return Choice(lines, False, "Your lines give a new value each time, even with A.")
            return Choice(lines, True, f"With A, {_told(one)}. With B, it {_result(other)}.")
    last = next((outcome for outcome in with_a if outcome.error), with_a[-1])
    if last.is_silent:
        return Choice(lines, False, "Your last line gives no value. End with one that does.")
    return Choice(lines, False, f"With both versions, {_told(last)}.")


def _works(
    template: Template, examples: Sequence[str], given: str, starter: str, text: str
) -> Choice:
    if text.startswith("class "):
        program = f"{template.code()}\n{text}"
    elif any(line.startswith("def ") for line in text.split("\n")):
        # Those who type the `def` line again need not remember a decorator above it.
        decorators = "" if "@" in text.partition("def ")[0] else starter.partition("def ")[0]
        program = given + indent(decorators + text, "    ")
    else:
        program = given + indent(f"{starter.rstrip()}\n{indent(text, '    ')}", "    ")
    for example in examples:
        expected, got = run(template.code(), example)[1], run(program, example)[1]
        if (at := _first_fault(expected, got)) is None:
            continue
        if at == 0:
            return Choice(text, False, f"Your code {_result(got[0])}.")
        feedback = [f"`{outcome.statement}`" for outcome in got[1:at]]
        feedback.append(f"With your method, {_told(got[at])}. A right one {_result(expected[at])}.")
        for fork, rule in enumerate(template.rules):
            if run(template.code({fork}), example)[1][: at + 1] == got[: at + 1]:
                feedback.append(rule)
        return Choice(text, False, "\n".join(feedback))
    return Choice(text, True, "Your method works on every example that was tried.")


def _first_fault(expected: list[Outcome], got: list[Outcome]) -> int | None:
    """Printing does no harm, and nor does a value from a call that need not give one."""
    for at, (right, given) in enumerate(zip(expected, got, strict=True)):
        if right.error != given.error or right.value not in ("None", given.value):
            return at
    return None


def _told(outcome: Outcome) -> str:
    return f"`{' '.join(outcome.statement.split())}` {_result(outcome)}"


def _result(outcome: Outcome) -> str:
    verb, _, what = str(outcome).partition(" ")
    what += f": {outcome.message}" if outcome.message else ""
    return str(outcome) if verb == "runs" else f"{verb} `{shortened(what, 120)}`"
