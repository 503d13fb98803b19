"""Runs `cardgrade` on a course, and reads what it wrote."""

import csv
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

from typer.testing import CliRunner

from grading.cli import app
from tests.programs import ROOT

SAMPLE = ROOT / "examples" / "term"
CARDGRADE = [sys.executable, "-c", "from grading.cli import app; app()"]


def cardgrade(*arguments, expect=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return " ".join(result.output.split())


def add_the_sample(course):
    given = ["--roster", SAMPLE / "gradebook.csv", "--policy", SAMPLE / "policy.toml"]
    return cardgrade("run", *sorted(SAMPLE.glob("week-*")), "--course", course, *given)


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(course):
    return {(row["student"], row["lesson"]): row for row in table(course / "grades.csv")}


def gradebook(course, column, key="Student", name="gradebook.csv"):
    return {row[key]: row[column] for row in table(course / name)}


@contextmanager
def marking(course, stop=signal.SIGINT):
    """Give the address of a marking server, on a port that the system picks."""
    command = [*CARDGRADE, "mark", course, "--no-launch"]
    environment = {**os.environ, "LOGNAME": "Pat"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.send_signal(stop)
