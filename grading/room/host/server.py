"""`cardgrade room`: serves one meeting until Ctrl-C."""

import asyncio
import logging
import mimetypes
import signal
import socket
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, StaticFileHandler

from grading.catalog import load_lessons
from grading.errors import InputError
from grading.room.host.address import code_for, network_addresses
from grading.room.host.handlers import NotebookHandler, PageHandler, Venue, WelcomeHandler
from grading.room.host.meeting import Meeting
from grading.room.host.messages import LONGEST_MESSAGE
from grading.room.protocol import PATH

_EVERY_ADDRESS = "0.0.0.0"
_TICK_SECONDS = 0.25
_OPEN_FILES = 8192  # each student keeps a connection open, and macOS starts with room for 256


def application(venue: Venue) -> Application:
    routes: list[Any] = [
        (PATH, NotebookHandler, {"venue": venue}),
        (r"/(staff|projector)/([^/]*)/([a-z.]*)", PageHandler, {"venue": venue}),
        (r"/(\w{3}-\w{3})/?", WelcomeHandler, {"venue": venue}),
    ]
    if venue.site:
        # Windows takes these from its registry, where they are often wrong.
        for suffix in (".js", ".mjs"):
            mimetypes.add_type("text/javascript", suffix)
        files = {"path": venue.site, "default_filename": "index.html"}
        # Not hidden files, such as the .git of a site that is also published.
        routes.append((r"/((?!.*(?:(?<![^/\\])\.|%2[EeFf]|%5[Cc])).*)", StaticFileHandler, files))
    else:
        routes.append(("/", WelcomeHandler, {"venue": venue}))
    return Application(routes)


def serve(host: str, port: int, site: Path | None, exercises: list[Path], launch: bool) -> None:
    """Serve until Ctrl-C. With no `host`, on all of this computer's addresses."""
    if site and not (site / "jupyter-lite.json").is_file():
        raise InputError(f"{site} is not a site. Build one with `cardgrade site --out {site}`.")
    lessons, host = load_lessons(exercises), host or _EVERY_ADDRESS
    shown, *others = (network_addresses() or ["127.0.0.1"]) if host == _EVERY_ADDRESS else [host]
    try:
        sockets = bind_sockets(port, host, socket.AF_INET, backlog=1024)
    except OSError as error:
        raise InputError(
            f"Cannot serve on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None
    port = sockets[0].getsockname()[1]
    venue = Venue(Meeting(code_for(port), lessons), shown, f"{shown}:{port}", site)

    async def listen() -> None:
        limits: dict[str, Any] = {"idle_connection_timeout": 60, "body_timeout": 60}
        HTTPServer(application(venue), max_body_size=LONGEST_MESSAGE, **limits).add_sockets(sockets)
        print(f"Join at http://{venue.join_address}\nStaff at {venue.staff_address}")
        if others:
            print(f"If students cannot reach {shown}, try --host {' or --host '.join(others)}.")
        if shown == "127.0.0.1":
            print("Only this computer can reach that address.")
        print(
            "Keep the second address off the projector. Save the summary, then Ctrl-C.", flush=True
        )
        if launch:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, venue.staff_address)
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            venue.meeting.tick()

    with suppress(ImportError, ValueError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard)), hard))
    logging.getLogger("tornado.access").disabled = True  # its lines would hold the tokens
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` makes it ignored
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(listen())
