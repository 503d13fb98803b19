"""Takes back a marker's own last step, or does it again. Either is one more decision."""

from collections import defaultdict
from collections.abc import Iterable

from grading.classroom.decisions import Decision, Decisions, Mark, Subject
from grading.classroom.marking.desk import Conflict, Desk, Refusal
from grading.display.wording import counted


def undo(desk: Desk) -> str:
    return _reverse(desk, _stacks(desk)[0], "undo")


def redo(desk: Desk) -> str:
    return _reverse(desk, _stacks(desk)[1], "redo")


def _stacks(desk: Desk) -> tuple[list[list[Decision]], list[list[Decision]]]:
    """The marker's steps that can be undone, and their undoings that can be, the latest last."""
    steps = defaultdict(list)
    for decision in desk.office.decisions.by_id.values():
        if decision.author == desk.marker and decision.page:
            steps[decision.step].append(decision)
    done: dict[str, list[Decision]] = {}
    undone: dict[str, list[Decision]] = {}
    for id, step in steps.items():
        if done.pop(step[0].undoes, None):
            undone[id] = step
        else:
            if not undone.pop(step[0].undoes, None):
                undone.clear()
            done[id] = step
    stuck = desk.office.stuck_steps
    return (
        [step for id, step in done.items() if id not in stuck],
        [step for id, step in undone.items() if id not in stuck],
    )


def _reverse(desk: Desk, stack: list[list[Decision]], verb: str) -> str:
    if not stack:
        raise Refusal(f"You have nothing to {verb}.")
    step, decisions = stack[-1], desk.office.decisions
    by_subject = defaultdict(list)
    for decision in step:
        by_subject[decision.subject].append(decision)
    words: list[tuple[Subject, Decision | None]] = []
    for where, own in by_subject.items():
        # Where the step settled a dispute, both sides come back.
        earlier = _said(decisions.by_id[id] for id in own[0].replaces)
        why = _overruled(own, decisions) or ("" if earlier else _in_use(where, decisions))
        if why:
            desk.office.stuck_steps.add(step[0].step)
            raise Conflict(f"{why}, so it stays. Another {verb} goes to your step before it.")
        words += [(where, decision) for decision in earlier] or [(where, None)]
    desk.record(decisions.reversal(step[0], words, desk.marker))
    return step[0].page


def _said(decisions: Iterable[Decision]) -> list[Decision]:
    return [decision for decision in decisions if decision.value]


def _overruled(own: list[Decision], decisions: Decisions) -> str:
    """Taking these back must not take back anybody else's word on the subject."""
    where = own[0].subject
    standing = decisions.standing(where)
    then, now = (
        [(decision.value, decision.by) for decision in _said(side)] for side in (own, standing)
    )
    if then == now and (where not in decisions.disputes or len(own) > 1):
        return ""
    names = {decision.author for decision in standing if decision not in own}
    return f"{' and '.join(sorted(names))} changed or confirmed that since"


def _in_use(where: Subject, decisions: Decisions) -> str:
    users = [
        decision.by
        for decision in decisions.current(Mark, where.lesson, where.part).values()
        if isinstance(decision.value, Mark) and where.about in decision.value.items
    ]
    names = " and ".join(sorted(set(users)))
    return f"{names} gave that item to {counted(len(users), 'answer')}" if users else ""
