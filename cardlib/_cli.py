"""The ``cardlib`` command."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated, Literal, NoReturn

import typer

from cardlib.command_line import StrictCommand
from cardlib.learn import choose_lessons, copy_lesson, find_lessons, open_jupyterlab
from cardlib.ui._blackjack import terminal as blackjack
from cardlib.ui._house_of_cards import terminal as house_of_cards
from cardlib.ui._language import Code
from cardlib.ui._terminal import Terminal

Game = Literal["house-of-cards", "blackjack"]
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Learn about objects in Python by building two card games."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may not fit the console


@app.command(cls=StrictCommand)
def learn(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where your lessons are kept.")
    ] = Path("my-lessons"),
    launch: Annotated[bool, typer.Option(help="Open JupyterLab after copying.")] = True,
    only: Annotated[
        str | None, typer.Option("--lessons", help="Only these, such as 01,03.", show_default="all")
    ] = None,
) -> None:
    """Copy the lessons to a folder, never over your work, and open JupyterLab there."""
    folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (never raises)
    try:
        lessons = find_lessons() if only is None else choose_lessons(find_lessons(), only)
    except (FileNotFoundError, ValueError) as error:
        _fail(str(error))
    try:
        for place in (folder, *folder.parents):
            if place.is_file():
                _fail(f"{place} is a file, so the lessons cannot go in it. Choose a folder.")
        folder.mkdir(parents=True, exist_ok=True)
        typer.echo(f"Your lessons are in {folder}")
        added = 0
        for lesson in lessons:
            is_new = copy_lesson(lesson, folder)
            added += is_new
            typer.echo(f"  {'added' if is_new else 'kept '}  {lesson.name}")
    except OSError as error:
        _fail(f"Cannot copy the lessons to {folder}: {error.strerror}. Choose another folder.")
    if added < len(lessons):
        typer.echo("Kept files are just as you left them. For a fresh copy of one, rename yours.")
    if launch:
        typer.echo("Opening JupyterLab. Keep this window open; press Ctrl-C twice to stop.")
        raise typer.Exit(open_jupyterlab(folder, lessons[0] if added == len(lessons) else None))


@app.command(cls=StrictCommand)
def play(
    game: Annotated[Game, typer.Argument(help="The game to play.")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deal.")] = None,
    lang: Annotated[Code, typer.Option(help="English, French or Chinese.")] = "en",
) -> None:
    """Play a game in the terminal."""
    with Terminal(lang) as terminal:
        (blackjack if game == "blackjack" else house_of_cards).play(terminal, seed)


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
