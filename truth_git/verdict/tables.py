"""The two fitted tables. They hold weights, and can weigh a mismatch but never make one."""

import json
import os
from binascii import crc32
from collections.abc import Iterable
from functools import cache
from math import exp, log
from mmap import ACCESS_READ, mmap
from typing import NamedTuple

from truth_git.rules.candidate import MISMATCHES

FOLDER = os.path.join(os.path.dirname(__file__), "tables")
#: What a claim can come to, other than that it holds.
COLUMNS = (*MISMATCHES, "fits")
#: The wording table has one signed byte for each column in each of these rows, in units of `STEP`.
ROWS, STEP = 1 << 18, 1 / 32


class Wording(NamedTuple):
    """What became of words like these in real history."""

    #: For each column, the log of the odds that such words hold rather than come to that.
    against: dict[str, float]

    def odds(self, *mismatches: str) -> float:
        """The log of the odds that they are true of the diff, rather than fail in one of these ways."""
        failing = sum(exp(-self.against[each]) for each in mismatches or MISMATCHES)
        return log((1 + exp(-self.against["fits"])) / failing)

    @property
    def reliability(self) -> float:
        """The share that are true of the diff."""
        return 1 / (1 + exp(-self.odds()))

    @property
    def pointedness(self) -> float:
        """Of those, the share that tell what the diff does, and do not only name something in it."""
        return 1 / (1 + exp(-self.against["fits"]))


class Weights(NamedTuple):
    """The second table."""

    terms: dict[str, float]
    #: The scores from which a mismatch is doubted, and from which it blocks.
    doubt: float
    block: float


def rows_of(features: Iterable[str]) -> list[int]:
    return [crc32(feature.encode("utf-8", "replace")) % ROWS for feature in features]


@cache
def _wording_table() -> mmap:
    with open(os.path.join(FOLDER, "wording.bin"), "rb") as file:
        return mmap(file.fileno(), 0, access=ACCESS_READ)


def wording_of(features: Iterable[str]) -> Wording:
    table, width = _wording_table(), len(COLUMNS)
    cells = memoryview(b"".join([table[row * width : (row + 1) * width] for row in rows_of(features)])).cast("b")
    return Wording({name: STEP * sum(cells[at::width]) for at, name in enumerate(COLUMNS)})


@cache
def weights() -> Weights:
    with open(os.path.join(FOLDER, "signs.json"), "rb") as file:
        return Weights(**json.load(file))
