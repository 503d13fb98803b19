"""Keeps a notebook in touch with the room, in the background. Only joining waits for it."""

import asyncio
import json
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from grading.room.protocol import LISTEN_SECONDS, LONGEST_NAME, PATH, Refusal
from grading.room.student import carrier

WAIT_SECONDS = 4
SEND_SECONDS = 0.25
RETRY_SECONDS = 2
GIVE_UP_SECONDS = 3600
MOST_TABLES = 4  # each run of a cell makes a new one
_ADDRESS = re.compile(r"(?:HTTPS?://)?([A-Z\d.-]+(?::\d+)?)/([A-Z\d]{3})\W?([A-Z\d]{3})/?")
_UNREACHABLE = (
    "The room does not answer. Check the address, join the instructor's Wi-Fi, and turn off any "
    "VPN. If nobody can join, the network keeps laptops apart: tell your instructor."
)


class Link:
    """Set `report`, and it gets to the room. `news` is the room's last word, if it is there."""

    def __init__(self, address: object, name: object) -> None:
        self.joined_as = (address, name)
        self.report: dict[str, Any] = {}
        self.news: dict[str, Any] = {}
        self.ended = "You have not joined."
        self.blackjack: object = None  # the one table whose bot may move
        self._watchers: deque[Callable[[], object]] = deque(maxlen=MOST_TABLES)
        self._sent: object = None
        self._plea_answered = ""
        self._tasks: list[Any] = []

    def open(self) -> None:
        """Join, or say in `ended` why not."""
        address, name = self.joined_as
        found = _ADDRESS.fullmatch("".join(str(address).upper().split()))
        if not found:
            self.ended = "Copy the whole address from the projector, with the code at its end."
        elif not isinstance(name, str) or name == "Your name" or len(name.strip()) > LONGEST_NAME:
            self.ended = f"Put your own name in quotation marks, in up to {LONGEST_NAME} letters."
        else:
            self._url = f"http://{found[1].lower()}{PATH}"
            code = f"{found[2]}-{found[3]}"
            self._who = {"code": code, "key": secrets.token_hex(16), "name": name.strip()}
            try:
                body = self._body(report=self.report)
                self.news = _read(*carrier.post_and_wait(self._url, body, WAIT_SECONDS))
            except Refusal as refusal:
                self.ended = str(refusal)
            except OSError:
                self.ended = carrier.obstacle(self._url) or _UNREACHABLE
            else:
                self.ended, self._sent = "", self.report
                self._tasks = [carrier.start(self._listen()), carrier.start(self._send_reports())]

    @property
    def trouble(self) -> str:
        return self.ended or ("" if self.news else "It does not answer. This keeps trying.")

    def move(self, move: str, step: int = 0) -> None:
        if not self.ended:
            carrier.start(self._try(move=move, step=step))

    def watch(self, redraw: Callable[[], object]) -> None:
        """Have the kernel call `redraw` between cells, whenever there is news."""
        try:
            self._watchers.append(partial(asyncio.get_running_loop().call_soon_threadsafe, redraw))
        except RuntimeError:  # a kernel with no event loop
            self._watchers.append(redraw)

    def leave(self) -> None:
        self.move("leave")
        self._end("You have left the room.")

    def _end(self, reason: str) -> None:
        self.ended = self.ended or reason
        for task in self._tasks:
            task.cancel()
        self._tell({})

    def _body(self, **fields: object) -> str:
        # Half of a surrogate pair is no text, and the room would refuse the whole message.
        return json.dumps(self._who | fields, ensure_ascii=False).encode(errors="replace").decode()

    async def _try(self, **fields: object) -> dict[str, Any]:
        """The room's reply, or nothing."""
        seconds = WAIT_SECONDS + (LISTEN_SECONDS if fields.get("seen") else 0)
        try:
            return _read(*await carrier.post(self._url, self._body(**fields), seconds))
        except Refusal as refusal:
            if refusal.status == 403:
                self._end(str(refusal))
        except OSError:
            pass
        return {}

    async def _listen(self) -> None:
        heard_at = time.time()  # unlike a monotonic clock, it runs while the laptop sleeps
        while time.time() < heard_at + GIVE_UP_SECONDS:
            news = await self._try(seen=self.news.get("version", ""))
            if news.get("stay") != self.news.get("stay"):
                self._sent = None
            self._plea_answered = news.get("plea_answered") or self._plea_answered
            self._tell(news)
            if news:
                heard_at = time.time()
            else:
                await asyncio.sleep(RETRY_SECONDS)
        self._end("The room has closed.")

    async def _send_reports(self) -> None:
        while True:
            await asyncio.sleep(SEND_SECONDS)
            if self.news and self._sent is not self.report:
                self._sent = self.report
                plea = self.report["plea"]
                answered = {"plea": None} if plea and plea["id"] == self._plea_answered else {}
                if not await self._try(report=self.report | answered):
                    self._sent = None
                    await asyncio.sleep(RETRY_SECONDS)

    def _tell(self, news: dict[str, Any]) -> None:
        self.news = {} if self.ended else news
        for watcher in list(self._watchers):
            with suppress(RuntimeError):  # the kernel is shutting down
                watcher()


def _read(status: int, text: str) -> dict[str, Any]:
    with suppress(ValueError):
        match json.loads(text):
            case {"stay": str(), "version": str()} as news:
                return dict(news)
            case {"refusal": str(reason)}:
                raise Refusal(reason, status)
    raise Refusal("What answers at that address is no room, or is another version of the kit.", 502)
