"""The two fitted tables. They hold weights, and can weigh a mismatch but never make one."""

from __future__ import annotations

import json
import os
from binascii import crc32
from collections.abc import Iterable
from functools import cache
from math import exp, log
from typing import NamedTuple

from truth_git.rules.candidate import MISMATCHES

FOLDER = os.path.join(os.path.dirname(__file__), "tables")
#: The wording table has one signed byte for each mismatch in each of these rows, in units of `STEP`.
ROWS, STEP = 1 << 18, 1 / 32


class Wording(NamedTuple):
    """How often, in real history, words like these were true of the diff."""

    #: For each mismatch, the log of the odds that such words hold rather than fail in that way.
    against: dict[str, float]

    @property
    def reliability(self) -> float:
        """The share that hold."""
        return 1 / (1 + sum(exp(-odds) for odds in self.against.values()))

    @property
    def odds(self) -> float:
        return -log(sum(exp(-odds) for odds in self.against.values()))


class Weights(NamedTuple):
    """The second table."""

    terms: dict[str, float]
    #: The scores from which a mismatch is doubted, and from which it blocks.
    doubt: float
    block: float


def row_of(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) % ROWS


@cache
def _wording_table() -> memoryview:
    with open(os.path.join(FOLDER, "wording.bin"), "rb") as file:
        return memoryview(file.read()).cast("b")


def wording_of(features: Iterable[str]) -> Wording:
    table, starts = _wording_table(), [row_of(each) * len(MISMATCHES) for each in features]
    return Wording({name: STEP * sum([table[start + at] for start in starts]) for at, name in enumerate(MISMATCHES)})


@cache
def weights() -> Weights:
    with open(os.path.join(FOLDER, "signs.json"), "rb") as file:
        return Weights(**json.load(file))
