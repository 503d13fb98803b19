"""What a student's code did during one failing example, line by line."""

from dataclasses import dataclass, field
from types import FrameType

from grading.diagnosis.program import FILE_NAME

MOST_STEPS = 3000


@dataclass
class Recording:
    lines: list[int] = field(default_factory=list)  # in the order that they ran
    raised_at: list[int] = field(default_factory=list)  # the traceback, outermost first
    # A value that each variable held, by the name of its function.
    variables: dict[str, dict[str, object]] = field(default_factory=dict)

    def on_step(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if code.co_filename != FILE_NAME or len(self.lines) >= MOST_STEPS:
            return
        if event == "line":
            self.lines.append(frame.f_lineno)
        # A comprehension's variables count as its function's.
        function = code.co_qualname.partition(".<locals>")[0].rpartition(".")[2]
        held = self.variables.setdefault(function, {})
        held.update((name, value) for name, value in frame.f_locals.items() if value is not None)
