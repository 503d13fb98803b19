"""Builds made-up submissions for lesson 03, from its solution."""

import json

from grading.submission.notebook_file import Cell, read_cells
from tests.programs import ROOT

LESSON = "03_deck"
FULL_MARKS = 20

DECK = """\
class Deck:
    def __init__(self, cards=None, jokers=False):
        if cards is None:
            cards = [Card(rank, suit) for suit in SUITS for rank in RANKS]
            if jokers:
                cards += [Card("joker", suit) for suit in SUITS]
        self.cards = list(cards)

    def __len__(self):
        return len(self.cards)

    def __iter__(self):
        return iter(self.cards)

    def deal(self):
        return self.cards.pop(0)

    def shuffle(self, rng=None):
        (rng or random).shuffle(self.cards)
"""
SHUFFLE = "(rng or random).shuffle(self.cards)"


def cells_of(folder, lesson=LESSON):
    """A notebook's cells without their saved scores, which a changed answer would contradict."""
    path = ROOT / folder / f"{lesson}.ipynb"
    return [Cell(cell.kind, cell.source) for cell in read_cells(path.read_bytes(), path.name)]


def is_deck_cell(cell):
    return cell.kind == "code" and cell.source.startswith("class Deck")


def submission(deck=DECK, before=(), after=()):
    """The solution with another Deck cell, and with cells of code around that one."""
    cells = []
    for cell in cells_of("solutions"):
        for each in [*before, deck, *after] if is_deck_cell(cell) else [cell]:
            cells.append(Cell("code", each) if isinstance(each, str) else each)
    return cells


def write_notebook(path, cells):
    run = {"outputs": [], "execution_count": None}
    notebook = {
        "cells": [
            {"cell_type": cell.kind, "id": f"c{number}", "metadata": {}, "source": cell.source}
            | (run if cell.kind == "code" else {})
            for number, cell in enumerate(cells)
        ],
        "metadata": {"kernelspec": {"display_name": "Python 3", "name": "python3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, indent=1) + "\n", encoding="utf-8")
    return path


def not_passed(outcome):
    return {
        check.id for each in outcome.exercises for check in each.checks if check.status != "passed"
    }
