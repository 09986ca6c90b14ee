"""Dates as git reads them."""

from __future__ import annotations

import os
import time
from datetime import datetime

from truth_git.errors import TruthError
from truth_git.git.repo import run_git


def parse_date(words: str) -> float:
    """Seconds since 1970 for "2025-01-31" or "2 weeks ago"."""
    try:
        # Git would give a bare day the present time, and so leave out part of that day.
        return datetime.fromisoformat(time.strftime("%Y-%m-%d") if words == "today" else words).timestamp()
    except (ValueError, OverflowError):
        done = run_git(("-c", f"date.asked={words}", "config", "--type=expiry-date", "date.asked"), ".", os.environ)
    if done.returncode:
        raise TruthError(f'not a date: {words}; try 2025-01-31 or "2 weeks ago"')
    # Git answers "now" with the end of time.
    return min(int(done.stdout), time.time())
