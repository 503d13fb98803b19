"""Names each student's feedback page."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

FEEDBACK_FOLDER = "feedback"

_LONGEST_STEM = 80  # bytes; Windows limits the whole path
# Windows keeps these names for devices, whatever follows a dot.
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)


def pages_of(students: Iterable[str]) -> dict[str, str]:
    stems = {student: _safe_stem(student) for student in students}
    uses = Counter(map(_as_compared, stems.values()))
    for student, stem in stems.items():
        # Every name in a clash gets a tag, so no page passes to someone else in a later run.
        if uses[_as_compared(stem)] > 1:
            tag = sha256(student.encode("utf-8", "surrogatepass")).hexdigest()[:12]
            stems[student] = f"{stem}~{tag}"
    return {student: f"{FEEDBACK_FOLDER}/{stem}.html" for student, stem in stems.items()}


def _safe_stem(student: str) -> str:
    """A file name that every system accepts. It has no `~`, which is kept for tags."""
    text = unicodedata.normalize("NFC", student)
    text = "".join(c if c.isprintable() and c not in '<>:"/\\|?*~' else "_" for c in text)
    text = text.encode("utf-8")[:_LONGEST_STEM].decode("utf-8", "ignore").strip(" .")
    return f"_{text}" if not text or text.startswith("-") or _DEVICE.match(text) else text


def _as_compared(stem: str) -> str:
    """The form under which the least fussy file system takes two names to be one."""
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", stem).upper().casefold())
