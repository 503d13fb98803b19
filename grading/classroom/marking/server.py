"""Serves the marking pages on this computer, to whoever has the address with its token.

The token is part of every path. A cookie would also go to other servers on this computer.
"""

import asyncio
import logging
import re
import secrets
import signal
import sqlite3
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import tornado.httpserver
import tornado.netutil
from jinja2 import ChoiceLoader, Environment, PackageLoader
from tornado.web import Application, HTTPError, RequestHandler

from grading.classroom.course.opening import opened
from grading.classroom.course.store import FILE_NAME, trouble_with
from grading.classroom.marking import (
    consistency,
    disputes,
    items,
    names,
    overview,
    reviews,
    shares,
    undoing,
)
from grading.classroom.marking.answers import Marking
from grading.classroom.marking.code import attempt_at, comment_on_line
from grading.classroom.marking.desk import Conflict, Desk, Page, Refusal, address
from grading.classroom.marking.office import Office
from grading.classroom.marking.rubrics import find_solutions
from grading.classroom.marking.updater import Updater
from grading.classroom.reports import pages
from grading.errors import InputError

_HOST = "127.0.0.1"
_OWN_PAGE = re.compile(r"(?:[a-z]+|\./)(?:\?[\w=&%+.~-]*)?", re.ASCII)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; "
        "form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

_NAME_COOKIE, _HIDE_COOKIE = "cardgrade-marker", "cardgrade-hide"
_SHOW: dict[str, Callable[[Desk], Page]] = {
    "": overview.show,
    "similar": overview.show_similar,
    "names": names.show,
    "disputes": disputes.show,
    "shares": shares.show,
    "everyone": reviews.show_lesson,
    "causes": reviews.show_causes,
    "review": reviews.show,
    "answer": lambda desk: Marking(desk).show(),
    "consistency": consistency.show,
}
_CHANGE: dict[str, Callable[[Desk], str]] = {
    "names": names.rule,
    "disputes": disputes.resolve,
    "shares": shares.split,
    "causes": reviews.accept_all,
    "review": reviews.settle,
    "answer": lambda desk: Marking(desk).mark(),
    "item": items.change_item,
    "worth": items.change_worth,
    "rubric": items.take_up,
    "line": comment_on_line,
    "undo": undoing.undo,
    "redo": undoing.redo,
}


def change(desk: Desk, name: str) -> str:
    """Carry out one of the site's forms, and give the page to go to."""
    if not desk.marker:
        raise Refusal("Type your name at the top first, so that your marks carry it.")
    with desk.office.changing():
        return _CHANGE[name](desk)


def page_of(desk: Desk, name: str, here: str, trouble: str = "") -> str:
    desk.office.refresh()
    desk.office.note_open(desk.marker, None)
    return _rendered(desk, _SHOW[name](desk), here, trouble)


def _rendered(desk: Desk, page: Page, here: str, trouble: str) -> str:
    values = {"desk": desk, "course": desk.course, "trouble": trouble}
    values |= {"asked": here, "here": here}  # a page may know its address more exactly
    return _environment().get_template(page.template).render(values | page.values)


class _Handler(RequestHandler):
    def initialize(self, office: Office, updater: Updater, token: str) -> None:
        self._office, self._updater, self._token = office, updater, token

    def set_default_headers(self) -> None:
        for name, value in _HEADERS.items():
            self.set_header(name, value)

    def prepare(self) -> None:
        request = self.request
        has_token = secrets.compare_digest(self.path_args[0].encode(), self._token.encode())
        is_local = request.host_name in (_HOST, "localhost")
        is_own = request.headers.get("Origin", f"http://{request.host}") == f"http://{request.host}"
        if not (has_token and is_local and is_own):
            raise HTTPError(403)

    def write_error(self, status_code: int, **details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        advice = "Use the address that `cardgrade mark` printed. It changes at each start."
        self.finish(advice if status_code == 403 else f"{status_code}: {self._reason}")

    def get(self, token: str, name: str) -> None:
        desk, here = self._desk(), (self.request.uri or "").removeprefix(f"/{token}/") or "./"
        try:
            if self.request.path == f"/{token}":
                self.redirect(f"/{token}/")
            elif name == "marking.js":
                self.set_header("Content-Type", "text/javascript")
                self.write(Path(__file__).with_name(name).read_bytes())
            elif name == "file":
                self._send_file(desk)
            elif name in _SHOW:
                self.write(page_of(desk, name, here, self._updater.trouble))
            else:
                raise HTTPError(404)
        except (Refusal, InputError) as refusal:
            self.set_status(404)
            self.write(_rendered(desk, Page("message.html", {"message": str(refusal)}), here, ""))

    def post(self, token: str, name: str) -> None:
        desk = self._desk()
        try:
            if not _OWN_PAGE.fullmatch(desk.text("back") or "./"):
                raise Refusal("That is not a page of this site.")
            if name == "marker":
                self.redirect(self._remember(desk), status=303)
            elif name in _CHANGE:
                self.redirect(change(desk, name), status=303)
                self._updater.note_change()
            else:
                raise HTTPError(404)
        except (Refusal, InputError, sqlite3.DatabaseError) as error:
            self.set_status(409 if isinstance(error, Conflict) else 400)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            if isinstance(error, sqlite3.DatabaseError):
                self.write(trouble_with(self._office.store.folder / FILE_NAME, error))
            else:
                self.write(str(error))

    def _send_file(self, desk: Desk) -> None:
        attempt = attempt_at(desk, desk.text("at"))
        if not attempt.file:
            raise Refusal("That file was too large to keep, or could not be opened.")
        name = attempt.path.rpartition("/")[2]
        name = f"work{Path(name).suffix}" if desk.hides_names else name
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}")
        self.write(self._office.store.content(attempt.file))

    def _remember(self, desk: Desk) -> str:
        """These cookies outlive the server, and give no right to anything."""
        marker = " ".join(desk.text("marker").split())[:60] or desk.marker
        for name, value in ((_NAME_COOKIE, marker), (_HIDE_COOKIE, desk.text("hide")[:3])):
            self.set_cookie(name, quote(value), expires_days=365, httponly=True, samesite="Lax")
        return desk.text("back") or "./"

    def _desk(self) -> Desk:
        fields = {name: self.get_argument(name, strip=False) for name in self.request.arguments}
        marker = unquote(self.get_cookie(_NAME_COOKIE) or "")[:60]
        return Desk(self._office, marker, bool(self.get_cookie(_HIDE_COOKIE)), fields)


@cache
def _environment() -> Environment:
    loaders = [PackageLoader(f"grading.classroom.{name}") for name in ("marking", "reports")]
    environment = pages.environment().overlay(loader=ChoiceLoader(loaders))
    links = {"address": address, "review_of": reviews.address_of}
    environment.globals = environment.globals | links | {"is_for": shares.is_for}
    return environment


def serve(folder: Path, port: int, launch: bool, solutions: Path | None = None) -> None:
    """Serve until Ctrl-C. Port 0 asks the system for a free one."""
    logging.getLogger("tornado.access").disabled = True  # its lines would hold the token
    with opened(folder) as store:
        office = Office(store, find_solutions(solutions))
        try:
            sockets = tornado.netutil.bind_sockets(port, _HOST)
        except OSError as error:
            raise InputError(
                f"Cannot serve on port {port}: {error.strerror}. Leave out --port."
            ) from None
        token = secrets.token_urlsafe(24)
        url = f"http://{_HOST}:{sockets[0].getsockname()[1]}/{token}/"

        async def listen() -> None:
            given = {"office": office, "updater": updater, "token": token}
            application = Application([(r"/([^/]*)/?(.*)", _Handler, given)])
            tornado.httpserver.HTTPServer(application, max_body_size=2**20).add_sockets(sockets)
            print(f"Mark at {url}\nEach mark is saved as you make it. Ctrl-C stops.", flush=True)
            if launch:
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
            while True:
                await asyncio.sleep(0.5)  # on Windows, Ctrl-C is heard only between waits

        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with Updater(folder) as updater, suppress(KeyboardInterrupt):
            asyncio.run(listen())
    if updater.trouble:
        raise InputError(f"The marks are saved, but the files are out of date. {updater.trouble}")
