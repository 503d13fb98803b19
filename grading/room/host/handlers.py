"""Answers the room's requests: a notebook's messages, the pages and the site.

Tokens are part of a page's path, and no cookie is set, so a browser has nothing to lend to another
website.
"""

import asyncio
import hashlib
import ipaddress
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from tornado.web import RequestHandler

from grading.display.escaping import prose_html, visible
from grading.room.host import material
from grading.room.host.meeting import Meeting
from grading.room.host.members import GRACE_SECONDS, REMOVED, Member, now
from grading.room.host.messages import Message
from grading.room.host.overview import Overview, minutes_since
from grading.room.protocol import LISTEN_SECONDS, OTHER_SITE, Refusal

REFRESH_SECONDS = 1
_MOST_LISTENERS = 5
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
        "img-src data:; form-action 'none'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@dataclass
class Venue:
    """A meeting, and where it is served. The projector's token is seen by the whole class."""

    meeting: Meeting
    host: str
    origin: str  # the host, with the port
    site: Path | None
    staff_token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    projector_token: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    @property
    def join_address(self) -> str:
        return f"{self.origin}/{self.meeting.members.code}"

    @property
    def staff_address(self) -> str:
        return f"http://{self.origin}/staff/{self.staff_token}/"


_FOLDER = Path(__file__).with_name("pages")
_PAGES = Environment(
    loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_PAGES.filters.update(prose=prose_html, visible=visible)
_PAGES.filters.update(qr=lambda text: segno.make(text).svg_data_uri(), minutes=minutes_since)
_PAGES.globals.update(material=material, refresh_seconds=REFRESH_SECONDS)


class Handler(RequestHandler):
    def initialize(self, venue: Venue) -> None:
        self.venue, self.meeting = venue, venue.meeting

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        """Refuse other websites, even one that has pointed a name of its own at this computer."""
        host = self.request.host_name
        try:
            if host not in ("localhost", self.venue.host.lower()):
                ipaddress.ip_address(host)
            is_ours = urlsplit(self.request.headers.get("Origin", "")).hostname == host
        except ValueError:
            raise Refusal("Use the address that the room shows.") from None
        if "Origin" in self.request.headers and not is_ours:
            raise Refusal(OTHER_SITE)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        if isinstance(error, Refusal):
            self.set_status(error.status)
        self.finish({"refusal": str(error) if isinstance(error, Refusal) else self._reason})

    def log_exception(self, *error: Any) -> None:
        if not isinstance(error[1], Refusal):
            super().log_exception(*error)

    def show(self, page: str, **values: object) -> None:
        values.update(venue=self.venue, meeting=self.meeting, overview=Overview(self.meeting))
        self.write(_PAGES.get_template(f"{page}.html").render(values))


class NotebookHandler(Handler):
    _member: Member | None = None
    _has_hung_up = False

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Access-Control-Allow-Origin", "*")  # another website reads only a refusal

    async def post(self) -> None:
        try:
            message = msgspec.json.decode(self.request.body, type=Message)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(f"The room cannot read this message: {error}", 400) from None
        member = self._member = self.meeting.members.admit(message, str(self.request.remote_ip))
        self.meeting.hear(member, message)
        if message.seen:
            await self._wait_for_news(member, message.seen)
        self.set_header("Content-Type", "application/json")
        self.write(msgspec.json.encode(self._news(member)))

    async def _wait_for_news(self, member: Member, seen: str) -> None:
        if member.listeners >= _MOST_LISTENERS:
            raise Refusal("This notebook is listening already.", 429)
        member.listeners += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LISTEN_SECONDS):
                    while not self._has_hung_up and self._news(member)["version"] == seen:
                        member.bell.clear()
                        await member.bell.wait()
                        if member.key not in self.meeting.members.by_key:
                            raise Refusal(REMOVED)
        finally:
            member.listeners -= 1
        member.here_until = 0 if self._has_hung_up else now() + GRACE_SECONDS

    def on_connection_close(self) -> None:
        self._has_hung_up = True
        if self._member:
            self._member.bell.set()

    def _news(self, member: Member) -> dict[str, Any]:
        news = self.meeting.news_for(member)
        return news | {"version": hashlib.sha256(msgspec.json.encode(news)).hexdigest()}


class PageHandler(Handler):
    """The board and the projector. Each page asks for `live`, its changing parts, every second."""

    def prepare(self) -> None:
        super().prepare()
        role, token, _ = self.path_args
        right = self.venue.staff_token if role == "staff" else self.venue.projector_token
        if not secrets.compare_digest(token.encode(), right.encode()):
            raise Refusal("Use the Staff address that the room printed. It changes at each start.")

    def get(self, role: str, token: str, name: str) -> None:
        if name == "room.js":
            self.set_header("Content-Type", "text/javascript")
            self.write((_FOLDER / name).read_bytes())
        elif (role, name) == ("staff", "summary"):
            self.set_header("Content-Disposition", 'attachment; filename="room-summary.html"')
            self.show("summary", today=date.today())
        else:
            self.show(f"{role}_live" if name == "live" else role)

    def post(self, role: str, token: str, name: str) -> None:
        if role != "staff":
            raise Refusal("The projector's page has no buttons.")
        self.meeting.obey({name: self.get_argument(name) for name in self.request.arguments})


class WelcomeHandler(Handler):
    """Shows that the network lets a student through. It never says whether a code is right."""

    def get(self, code: str = "CODE") -> None:
        self.show("welcome", code=code)
