"""An instructor's weights, due dates, extensions and overrides, applied afresh on every run."""

from grading.classroom.policy.apply import apply_policy, check_policy
from grading.classroom.policy.read import Policy, read_policy

__all__ = ["Policy", "apply_policy", "check_policy", "read_policy"]
