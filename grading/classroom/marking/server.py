"""Serves the marking pages on this computer, to whoever has the address with its token.

The token is part of every path. A cookie would also go to other servers on this computer.
"""

import asyncio
import getpass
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
from urllib.parse import quote

import tornado.httpserver
import tornado.netutil
from jinja2 import ChoiceLoader, Environment, PackageLoader
from tornado.web import Application, HTTPError, RequestHandler

from grading.classroom.course import marks
from grading.classroom.course.store import FILE_NAME, Store, opened, trouble_with
from grading.classroom.marking import overview, reviews
from grading.classroom.marking.answers import Question
from grading.classroom.marking.code import comment_on_line
from grading.classroom.marking.desk import Desk, Page, Refusal, address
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


def _undo(desk: Desk) -> str:
    if (page := marks.undo(desk.store, desk.marker)) is None:
        raise Refusal("You have nothing to undo.")
    return page


_SHOW: dict[str, Callable[[Desk], Page]] = {
    "": overview.show,
    "names": overview.show_names,
    "similar": overview.show_similar,
    "everyone": reviews.show_lesson,
    "review": reviews.show,
    "answer": lambda desk: Question(desk).show(),
}
_CHANGE: dict[str, Callable[[Desk], str]] = {
    "names": overview.rule_on_name,
    "review": reviews.settle,
    "answer": lambda desk: Question(desk).mark(),
    "item": lambda desk: Question(desk).change_item(),
    "worth": lambda desk: Question(desk).change_worth(),
    "line": comment_on_line,
    "undo": _undo,
}


class _Handler(RequestHandler):
    def initialize(self, store: Store, updater: Updater, token: str) -> None:
        self._store, self._updater, self._token = store, updater, token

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
        desk = self._desk()
        try:
            if name == "marking.js":
                self.set_header("Content-Type", "text/javascript")
                self.write(Path(__file__).with_name(name).read_bytes())
            elif name == "file" and (file := reviews.handed_in(desk, desk.whole("at"))):
                shown = (
                    desk.name(file[0], desk.whole("at")) + Path(file[0]).suffix * desk.hides_names
                )
                self.set_header("Content-Type", "application/octet-stream")
                self.set_header(
                    "Content-Disposition", f"attachment; filename*=UTF-8''{quote(shown)}"
                )
                self.write(file[1])
            elif name in _SHOW:
                self._render(desk, _SHOW[name](desk))
            else:
                raise HTTPError(404)
        except Refusal as refusal:
            self.set_status(404)
            self._render(desk, Page("message.html", {"message": str(refusal)}))

    def post(self, token: str, name: str) -> None:
        desk = self._desk()
        try:
            if not _OWN_PAGE.fullmatch(desk.text("back") or "./"):
                raise Refusal("That is not a page of this site.")
            if name == "marker":
                self.redirect(self._remember(desk), status=303)
            elif name in _CHANGE:
                self.redirect(self._change(desk, _CHANGE[name]), status=303)
            else:
                raise HTTPError(404)
        except (Refusal, marks.Conflict, sqlite3.DatabaseError) as error:
            self.set_status(409 if isinstance(error, marks.Conflict) else 400)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            path = self._store.folder / FILE_NAME
            self.write(
                trouble_with(path, error)
                if isinstance(error, sqlite3.DatabaseError)
                else str(error)
            )

    def _change(self, desk: Desk, change: Callable[[Desk], str]) -> str:
        conflict = None
        with self._store.transaction():
            try:
                page = change(desk)
            except marks.Conflict as error:
                conflict = error  # an undo that cannot be made is passed over next time
        if conflict:
            raise conflict
        self._updater.note_change()
        return page

    def _remember(self, desk: Desk) -> str:
        marker = " ".join(desk.text("marker").split())[:60] or desk.marker
        for name, value in (("marker", marker), ("hide", desk.text("hide"))):
            path = f"/{self._token}/"
            self.set_signed_cookie(name, value, None, path=path, httponly=True, samesite="Strict")
        return desk.text("back") or "./"

    def _desk(self) -> Desk:
        fields = {name: self.get_argument(name, strip=False) for name in self.request.arguments}
        marker = (self.get_signed_cookie("marker") or b"").decode() or _login()
        return Desk(self._store, marker, bool(self.get_signed_cookie("hide")), fields)

    def _render(self, desk: Desk, page: Page) -> None:
        uri = (self.request.uri or "").removeprefix(f"/{self._token}/") or "./"
        values = {"desk": desk, "trouble": self._updater.trouble, "here": uri, **page.values}
        self.write(_environment().get_template(page.template).render(values))


def _login() -> str:
    with suppress(OSError, KeyError):
        return getpass.getuser()
    return "A marker"


@cache
def _environment() -> Environment:
    loaders = [PackageLoader(f"grading.classroom.{name}") for name in ("marking", "reports")]
    environment = pages.environment().overlay(loader=ChoiceLoader(loaders))
    environment.globals = {**environment.globals, "address": address}
    return environment


def serve(folder: Path, port: int, launch: bool) -> None:
    """Serve until Ctrl-C. Port 0 asks the system for a free one."""
    logging.getLogger("tornado.access").disabled = True  # its lines would hold the token
    with opened(folder) as store:
        try:
            sockets = tornado.netutil.bind_sockets(port, _HOST)
        except OSError as error:
            raise InputError(
                f"Cannot serve on port {port}: {error.strerror}. Leave out --port."
            ) from None
        token = secrets.token_urlsafe(24)
        url = f"http://{_HOST}:{sockets[0].getsockname()[1]}/{token}/"

        async def listen() -> None:
            route = (
                r"/([^/]*)/?(.*)",
                _Handler,
                {"store": store, "updater": updater, "token": token},
            )
            application = Application([route], cookie_secret=secrets.token_bytes())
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
