"""Asking and telling in a terminal, whatever characters it can print."""

import sys
import unicodedata
from collections.abc import Callable, Mapping
from typing import Self, TypeVar

from rich.console import Console
from rich.text import Text

from cardlib.cards import Card
from cardlib.ui._language import Language

HINT = "?"

T = TypeVar("T")


class Terminal:
    """Use it in a ``with`` statement, which Ctrl-C or the end of input leaves quietly."""

    def __init__(self, lang: str) -> None:
        self._console = Console(highlight=False, soft_wrap=True)
        self.say = Language(lang)
        if lang == "zh" and not self._can_print(self.say.suit("hearts")):
            self.say = Language("en")
            self.tell("This console cannot print Chinese, so the game is in English.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        has_left = isinstance(error, EOFError | KeyboardInterrupt)
        if has_left:
            self.tell()
        if has_left or error is None:
            self.tell(self.say("Thanks for playing."))
        return has_left

    def tell(self, *pieces: str | Text, style: str = "", end: str = "\n") -> None:
        """Print one line. Text is never read as markup, so any name is safe."""
        shown = [piece if isinstance(piece, Text) else self.printable(piece) for piece in pieces]
        self._console.print(Text.assemble(*shown, style=style), end=end)

    def introduce(self, title: str, rules: list[str]) -> None:
        self.tell(title, style="bold")
        for rule in rules:
            self.tell("- " + rule)
        self.tell(self.say("Type ? for a hint, or press Ctrl-C to leave."))

    def cards(self, *cards: Card | None) -> Text:
        """Write cards in brackets, and in colour where there is any. None lies face down."""
        written = []
        for card in cards:
            if card is None:
                written.append(Text("[??]", "bright_white on blue"))
            else:
                style = "red on bright_white" if card.is_red() else "black on bright_white"
                name = self.say.short_card(card)
                if not self._can_print(name):
                    name = self.printable(self.say.card(card))
                written.append(Text(f"[{name}]", style))
        return Text(" ").join(written)

    def column(self, text: str, width: int) -> Text:
        """Pad to a width on screen, where a Chinese character takes two places."""
        padded = Text(self.printable(text))
        padded.pad_right(max(width - padded.cell_len, 0))
        return padded

    def ask(self, question: str) -> str:
        self.tell(question + " ", style="bold", end="")
        answer = input()
        if not sys.stdin.isatty():
            self.tell()  # nobody pressed Enter on this screen
        return " ".join(answer.split())

    def choose(
        self,
        question: str,
        choices: Mapping[str, T],
        complaint: str,
        hint: Callable[[], str] | None = None,
    ) -> T:
        """Ask until the answer is one of the choices, in any case or width of letters."""
        known = {_plain(answer): choice for answer, choice in choices.items()}
        while (answer := _plain(self.ask(question))) not in known:
            self.tell(hint() if hint and answer == HINT else complaint)
        return known[answer]

    def confirm(self, question: str, hint: Callable[[], str] | None = None) -> bool:
        say = self.say
        # Translators: the answers that mean yes, and then no, with spaces between them.
        choices = dict.fromkeys(["y", "yes", *say("y yes").split()], True)
        choices |= dict.fromkeys(["n", "no", *say("n no").split()], False)
        prompt = say("{question} (y/n)", question=question)
        return self.choose(prompt, choices, say("Please answer y or n."), hint)

    def printable(self, text: str) -> str:
        """Swap each character that this console lacks for the nearest that it has."""
        return "".join(sign if self._can_print(sign) else _stand_in(sign) for sign in text)

    def _can_print(self, text: str) -> bool:
        try:
            text.encode(self._console.encoding)
        except UnicodeEncodeError:
            return False
        return True


def _plain(answer: str) -> str:
    return unicodedata.normalize("NFKC", answer).casefold().replace("œ", "oe")


def _stand_in(character: str) -> str:
    without_accent = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return "oe" if character == "œ" else without_accent or "?"
