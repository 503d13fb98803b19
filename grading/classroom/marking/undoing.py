"""Takes back a marker's own last step, or does it again. Either is one more decision."""

from collections import defaultdict

from msgspec.structs import replace

from grading.classroom.decisions import Decision, Decisions, Mark, Subject, value_of
from grading.classroom.marking.desk import Conflict, Desk, Refusal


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
    before: dict[Subject, Decision | None] = {}
    for decision in step:
        replaced = [decisions.by_id[id] for id in decision.replaces]
        before[decision.subject] = next((it for it in replaced[::-1] if it.value), None)
        if why := _obstacle(decision, before[decision.subject], decisions):
            desk.office.stuck_steps.add(decision.step)
            raise Conflict(f"{why}, so it stays. Another {verb} goes to your step before it.")
    new = decisions.step({at: value_of(it) for at, it in before.items()}, desk.marker, step[0].page)
    desk.office.store.add(
        replace(decision, undoes=step[0].step, restored_from=earlier.by if earlier else "")
        for decision in new
        for earlier in [before[decision.subject]]
    )
    return step[0].page


def _obstacle(decision: Decision, before: Decision | None, decisions: Decisions) -> str:
    """Why taking this back would take back somebody else's work too."""
    where = decision.subject
    if others := {it.author for it in decisions.standing(where) if it.value != decision.value}:
        return f"{' and '.join(sorted(others))} has changed that since"
    if where.kind == "Item" and not before:
        marks = decisions.current(Mark, where.lesson, where.part).values()
        users = [
            it.by for it in marks if isinstance(it.value, Mark) and where.about in it.value.items
        ]
        if users:
            return (
                f"{' and '.join(sorted(set(users)))} gave that item to {len(users)} of the answers"
            )
    return ""
