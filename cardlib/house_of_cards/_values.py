"""Reads the coach's learnt value table, which ``tools/train_coach.py`` writes.

The log-odds of winning are a sum of weights: one for the number of cards left, one for each
pile, one for each pile and its *outs* (unseen cards that make it exactly 31), and one for each
pair of piles. Each stage of the game has its own weights.

The file is ``HEADER`` and then, compressed by zlib, little-endian 16-bit multiples of ``STEP``:
a block without the six-card rule, then a block with it. A block holds the weights by cards left,
then for each stage those of piles, of outs, and of pairs (the lower triangle, row by row).
"""

import struct
import zlib
from bisect import bisect_right
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple

from cardlib.house_of_cards._piles import PILES, SHAPES

FILE_NAME = "coach_values.bin"
HEADER = b"cardlib coach values, format 1\n"
STEP = 1 / 32
MOST_CARDS = 55
MOST_OUTS = 16
# The fewest cards left in each stage. With fewer still, the coach searches to the end.
STAGES = (4, 5, 6, 7, 9, 11, 14, 18, 23, 29, 37, 46)
PAIRS = SHAPES * (SHAPES + 1) // 2
STAGE_SIZE = PILES + SHAPES * (MOST_OUTS + 1) + PAIRS
BLOCK_SIZE = MOST_CARDS + 1 + len(STAGES) * STAGE_SIZE


class Weights(NamedTuple):
    """The weights for positions with a certain number of cards left."""

    base: float
    piles: list[float]
    outs: list[list[float]]  # by shape, then by number of outs
    pairs: list[list[float]]  # by shape, then by the other shape


@cache
def weights_for(cards_left: int, six_cards: bool) -> Weights:
    """Look up the weights. A deck that is longer than usual counts as a full one."""
    cards_left = min(cards_left, MOST_CARDS)
    base = _numbers()[six_cards * BLOCK_SIZE + cards_left] * STEP
    return _stage(bisect_right(STAGES, cards_left) - 1, six_cards)._replace(base=base)


@cache
def _stage(stage: int, six_cards: bool) -> Weights:
    start = six_cards * BLOCK_SIZE + MOST_CARDS + 1 + stage * STAGE_SIZE
    numbers = (number * STEP for number in _numbers()[start : start + STAGE_SIZE])
    piles = list(islice(numbers, PILES))
    outs = [list(islice(numbers, MOST_OUTS + 1)) for _ in range(SHAPES)]
    lower = [list(islice(numbers, shape + 1)) for shape in range(SHAPES)]
    pairs = [
        row + [below[shape] for below in lower[shape + 1 :]] for shape, row in enumerate(lower)
    ]
    return Weights(0.0, piles, outs, pairs)


@cache
def _numbers() -> tuple[int, ...]:
    return decode(files(__package__).joinpath(FILE_NAME).read_bytes())


def decode(data: bytes) -> tuple[int, ...]:
    """Unpack the file's bytes, and raise an error if they are not a table that we can read."""
    try:
        return struct.unpack(f"<{2 * BLOCK_SIZE}h", zlib.decompress(data.removeprefix(HEADER)))
    except (zlib.error, struct.error) as error:  # another header is left on, and fails too
        raise RuntimeError(
            f"The coach's table, {FILE_NAME}, is damaged or of another version. Install again."
        ) from error
