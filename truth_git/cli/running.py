"""What `git truth run` says. A plain `run -- COMMAND` comes straight here, without the cost of importing click."""

import json
import os
import sys

from truth_git.errors import describe
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.session import run_with_receipt
from truth_git.render.text import say, show


def run_plainly(words: list[str]) -> int:
    try:
        return run_with_receipt(words, say, announce)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("TRUTH_DEBUG"):
            raise
        say(describe(error))
        return 2


def announce(receipt: Receipt, *, prove: bool = False, quiet: bool = False, as_json: bool = False) -> None:
    if as_json:
        show("\n" + json.dumps(receipt.to_json()))
    # A program that reads the command's stderr should find nothing of ours there.
    elif not quiet and (prove or sys.stderr.isatty() or any(step.outcome == "unproven" for step in receipt.steps)):
        from truth_git.render.receipts import kept_line

        say(kept_line(receipt))
