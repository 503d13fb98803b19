"""Reads text whose encoding nobody declared: notebooks, rosters, policies, names in zips."""

import codecs
import re
import unicodedata

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# The likeliest comes first, and wins a tie.
WINDOWS_PAGES = ("cp1252", "cp1250", "gbk", "cp1251", "cp932", "cp949", "mac_roman", "cp850")
_SAMPLE_WORDS = 300


def unicode_encoding(data: bytes) -> str | None:
    """The form of Unicode that `data` is in, if any. Decoding with it keeps a byte-order mark."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:200]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"


def likeliest_code_page(data: bytes, pages: tuple[str, ...] = WINDOWS_PAGES) -> str:
    """The code page in which the non-ASCII words of `data` look most like words."""
    runs = re.findall(rb"[\x40-\xff]+", data)
    words = [run for run in runs if not run.isascii()][:_SAMPLE_WORDS]
    return min(pages, key=lambda page: sum(_oddness(word[:60], page) for word in words))


def decode(data: bytes) -> str:
    """`data` as text, without a byte-order mark. Bytes that mean nothing become U+FFFD."""
    encoding = unicode_encoding(data) or likeliest_code_page(data)
    return data.decode(encoding, "replace").lstrip("\ufeff")


def _oddness(word: bytes, page: str) -> int:
    text = word.decode(page, "replace")
    oddness = 0
    for before, char, after in zip(" " + text, text, text[1:] + " ", strict=False):
        if char.isascii():
            continue
        script = _script(char)
        neighbours = [_script(each) for each in (before, after) if each.isalpha()]
        if not char.isalpha():
            punctuation = char in "’‘“”–—…\xa0，。：（）·°€£"
            oddness += 0 if punctuation and (char == "’" or len(neighbours) < 2) else 3
        elif script == "LATIN":
            oddness += before.isalpha() and not before.isascii() and not after.isascii()
            oddness += len(text) < 3 and not text[0].isascii()
            oddness += 2 * (char.isupper() and before.islower())
            oddness += len(text) > 1 and text[0].islower() and char == text[0] and before == " "
        elif script in ("CJK", "HANGUL", "CYRILLIC"):
            oddness += 3 * any(other != script for other in neighbours)
            oddness += char.isupper() and before.islower()
            oddness += page == "gbk" and not char.encode("gb2312", "ignore")
        else:
            oddness += 3
    return oddness


def _script(char: str) -> str:
    script = unicodedata.name(char, "").split(" ")[0]
    return "CJK" if script.startswith(("HIRAGANA", "KATAKANA")) else script
