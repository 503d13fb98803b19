"""The kinds of question that have choices: Trace, Picture and Find.

The choices are the same whichever form of the code is shown, and each is right for one form. So
nothing about a choice, such as its length, can tell that it is the right one.
"""

import random
from itertools import combinations

from cardlib.ui._pictures import show_objects
from grading.practice.question import Choice, Kind, Listing, Question
from grading.practice.running import run, transcript
from grading.practice.template import Template, Unsuitable

_PROMPTS = {
    "trace": "What does this code print?",
    "picture": "Which diagram shows the names and the objects after these lines have run?",
}


def find(task: str, template: Template, example: str, shape: int, rng: random.Random) -> Question:
    numbers = template.line_numbers
    if len(set(numbers)) < max(len(numbers), 2):
        raise ValueError("A Find question needs two or more forks, each on a line of its own.")
    _, expected = run(template.code(), example)
    runs = [run(template.code({fork}), example)[1] for fork in range(len(numbers))]
    if expected[0].error or expected in runs:
        raise Unsuitable("the example must run, and must fail with each fork's second form")
    fault = shape % len(numbers)
    at, got = next((at, got) for at, got in enumerate(runs[fault]) if got != expected[at])
    shown = f"{transcript(expected[:at])}\n{expected[at].statement}".strip()
    for whose, one, other in [("Right", expected[at], got), ("This", got, expected[at])]:
        shown += f"\n# {whose} code {'raises no error' if one.is_silent and other.error else one}"
    choices = []
    for fork, number in enumerate(numbers):
        feedback = "" if fork == fault else f"Line {number} is fine. {template.rules[fork]}"
        choices.append(Choice(f"Line {number}", fork == fault, feedback))
    rng.shuffle(choices)
    code = template.code({fault})
    # The stepper stops at an error, so it goes without the calls that were rightly refused.
    steps = [outcome.statement for outcome in expected[1:at] if not outcome.error]
    return Question(
        "find",
        f"{task} One line is wrong, so the example fails. Which line?",
        (Listing(code), Listing(shown, "The example")),
        f"Line {numbers[fault]}",
        f"Line {numbers[fault]} should be `{template.line(fault)}`. {template.rules[fault]}",
        "\n".join([code, "", *steps, expected[at].statement]),
        tuple(choices),
    )


def by_reading(kind: Kind, template: Template, shape: int, rng: random.Random) -> Question:
    """Each wrong choice is the result of reading a fork as if it had its other form."""
    forks = range(len(template.rules))
    if len(forks) not in (1, 2):
        raise ValueError(f"A {kind.title()} question needs one or two forks.")
    forms = [set(turned) for size in (0, 1, 2) for turned in combinations(forks, size)]
    result_of = _printed if kind == "trace" else _drawn
    results = [result_of(template.code(form)) for form in forms]
    if len({words for words, _ in results}) < len(forms):
        raise Unsuitable("each way to turn the forks must give a different result")
    shown = forms[shape % len(forms)]
    choices = []
    for form, (words, svg) in zip(forms, results, strict=True):
        misread = sorted(form ^ shown)
        lines = " and ".join(
            f"line {template.line_numbers[fork]} worked like `{template.line(fork, form)}`"
            for fork in misread
        )
        rules = [template.rules[fork] for fork in misread]
        feedback = "\n".join([f"Your choice would fit if {lines}.", *rules]) if misread else ""
        choices.append(Choice(words, form == shown, feedback, svg))
    answer = choices[forms.index(shown)].text
    rng.shuffle(choices)
    code, why = template.code(shown), "\n".join(template.rules)
    return Question(kind, _PROMPTS[kind], (Listing(code),), answer, why, code, tuple(choices))


def _printed(code: str) -> tuple[str, str]:
    _, (outcome,) = run(code)
    parts = [f"`{line}`" for line in outcome.printed.splitlines() if line]
    if outcome.error:
        parts.append(f"it stops with `{outcome.error}`")
    return ", then ".join(parts) or "nothing", ""


def _drawn(code: str) -> tuple[str, str]:
    names, (outcome,) = run(code)
    if outcome.error:
        raise Unsuitable(f"the code {outcome}: {outcome.message}")
    shown = {name: value for name, value in names.items() if name[0] != "_" and not callable(value)}
    drawn = show_objects(**shown)
    return drawn.words.replace("\n", "; "), drawn.drawing
