"""Carries a message to the room: in a thread, or in a browser by the browser's own requests.

Each way gives the reply's status and body, or raises `OSError`.
"""

import asyncio
import sys
import threading
from collections.abc import Coroutine
from functools import cache
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from grading.room.protocol import OTHER_SITE

IN_BROWSER = sys.platform == "emscripten"
Reply = tuple[int, str]


@cache
def _loop() -> asyncio.AbstractEventLoop:
    if IN_BROWSER:
        return asyncio.get_event_loop()
    loop = asyncio.SelectorEventLoop()  # not the kernel's, which a running cell holds up
    threading.Thread(target=loop.run_forever, name="room", daemon=True).start()
    return loop


def start(work: Coroutine[Any, Any, Any]) -> Any:
    """Run this in the background, and give its future."""
    return asyncio.run_coroutine_threadsafe(work, _loop())


async def post(url: str, body: str, seconds: float) -> Reply:
    try:
        if IN_BROWSER:
            fetch = import_module("pyodide.http").pyfetch
            signal = import_module("js").AbortSignal.timeout(seconds * 1000)
            response = await fetch(url, method="POST", body=body, signal=signal)
            return response.status, await response.text()
        from tornado.simple_httpclient import SimpleAsyncHTTPClient

        # It uses no proxy, as befits an address in the same room.
        reply = await SimpleAsyncHTTPClient(force_instance=True).fetch(
            url,
            method="POST",
            body=body,
            request_timeout=seconds,
            follow_redirects=False,
            raise_error=False,
        )
        return reply.code, reply.body.decode(errors="replace")
    except Exception as error:  # each library has several errors of its own
        raise OSError(str(error)) from error


def post_and_wait(url: str, body: str, seconds: float) -> Reply:
    if not IN_BROWSER:
        reply: Reply = start(post(url, body, seconds)).result()
        return reply
    request = import_module("js").XMLHttpRequest.new()
    try:
        request.open("POST", url, False)
        request.timeout = seconds * 1000
        request.send(body)
    except Exception as error:
        raise OSError(str(error)) from error
    return request.status, request.responseText


def obstacle(url: str) -> str:
    """Why this kernel, by where it runs, may be unable to reach a laptop in the same room."""
    site = import_module("js").location if IN_BROWSER else None
    if site and site.protocol == "https:":
        return (
            "This site's address starts with `https://`, and browsers do not let such a site talk "
            "to a laptop. Ask for the room's own site."
        )
    if site and site.hostname != urlsplit(url).hostname:
        return OTHER_SITE
    if "google.colab" in sys.modules:
        return "Colab runs on Google's computers, which cannot reach your classroom."
    return ""
