"""The one error that is the instructor's to fix."""


class InputError(Exception):
    """A problem with what the instructor gave us. The message names the cause and the fix."""
