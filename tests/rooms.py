"""A room on loopback, its staff, and made-up students' notebooks."""

import html
import json
import re
import secrets
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from grading.room.protocol import PATH

PATIENCE_SECONDS = 60  # for a busy machine; a passing test never waits this long


def eventually(look):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return seen


def words(page):
    """A page's text, as a person reads it."""
    page = re.sub(r"(?s)<style>.*?</style>|</?code>", "", page)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


class RunningRoom:
    """`cardgrade room` in a process of its own. `before` is Python to run there first."""

    def __init__(self, *options, port=0, before="", **process):
        command = [sys.executable, "-c", f"{before}\nfrom grading.cli import app; app()", "room"]
        command += ["--host", "127.0.0.1", "--port", str(port), "--no-launch", *map(str, options)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **process)
        try:
            self.join, self.staff = self._address_after("Join"), self._address_after("Staff")
        except BaseException:
            self.process.kill()
            raise
        self.port, self.code = urlsplit(self.join).port, self.join.rpartition("/")[2]
        self.keys = []  # of all whom `say` has brought in
        self.staff_path = urlsplit(self.staff).path

    @property
    def projector_path(self):
        return re.search(r'href="(/projector/.*?)"', self.get(self.staff_path))[1]

    def _address_after(self, word):
        line = self.process.stdout.readline()
        assert line.startswith(f"{word} at http://127.0.0.1:"), line
        return line.split()[-1]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE_SECONDS)

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()
        finally:
            connection.close()

    def get(self, path):
        status, text = self.request("GET", path)
        assert status == 200, text
        return text

    def board(self):
        return words(self.get(f"{self.staff_path}live"))

    def projector(self):
        return words(self.get(f"{self.projector_path}live"))

    def press(self, label, having="", helper=""):
        """Press the board's first button with this label, and this text among its fields."""
        buttons = re.findall(r'<button [^>]*?value="(.*?)".*?>(.*?)<', self.get(self.staff_path))
        fields = next(value for value, text in buttons if text == label and having in value)
        return self.submit(f"{html.unescape(fields)}&{urlencode({'helper': helper})}")

    def submit(self, fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", f"{self.staff_path}live", fields, **kind)

    def say(self, headers=None, **fields):
        """Send one message as a notebook would, from a new one unless `key` is given."""
        message = {"code": self.code, "key": secrets.token_hex(16), "name": "Ana", **fields}
        status, text = self.request("POST", PATH, json.dumps(message), **headers or {})
        if status == 200 and "key" not in fields:
            self.keys.append(message["key"])
        return status, json.loads(text)
