"""What history says of each word, and how measures add up to a score. tests/fitting/vocabulary.py fits both."""

import json
import os
from binascii import crc32
from functools import cache
from mmap import ACCESS_READ, mmap
from operator import mul
from typing import Any, NamedTuple

FOLDER = os.path.dirname(__file__)
#: One byte for each field of `Weight` in each of these rows, in units of `STEP`.
ROWS, STEP = 1 << 17, 1 / 32


class Weight(NamedTuple):
    """All are 0 for a word that history does not know."""

    #: How much it says for a message that the diff has this word of it, and against that the diff lacks it.
    found: float
    lacking: float
    #: From 0 to 1: how usual it is in any changed file.
    usual: float


def row_of(word: str) -> int:
    return crc32(word.encode(errors="replace")) % ROWS


@cache
def _rows() -> mmap:
    with open(os.path.join(FOLDER, "words.bin"), "rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def weight_of(word: str) -> Weight:
    at = 3 * row_of(word)
    found, lacking, usual = _rows()[at : at + 3]
    return Weight(found * STEP, lacking * STEP, usual / 255)


@cache
def _networks() -> Any:
    with open(os.path.join(FOLDER, "scores.json"), "rb") as file:
        return json.load(file)


def score(name: str, measures: list[float]) -> float:
    """Above 0 where the fault of this name is likely enough to tell. A unit is its weight, bias and inputs' weights."""
    network = _networks()[name]
    units = (weight * max(0, bias + sum(map(mul, inputs, measures))) for weight, bias, *inputs in network["units"])
    return float(sum(units) - network["threshold"])
