"""Mistakes that can be made in more than one exercise of this lesson."""

import re
from typing import Any

EQUALS_LIST = r"[=!]=\s*\[\]"


def deck_compared_with_list(answer: Any, source: str) -> bool:
    """A deck is compared with `[]`. A `Deck` is not a list, so the two are never equal, even when
    it is empty. Count its cards instead.
    """
    return "list(" not in source and bool(re.search(r"\s(self\.)?[\w\[\]]+\s*[=!]=\s*\[\]", source))
