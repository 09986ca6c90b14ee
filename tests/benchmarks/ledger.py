"""The commit hook's time on a ledger of a million rows, beside its time on one of a thousand.

python -m tests.benchmarks.ledger [--rows 1000000] [--rounds 21]
"""

import argparse
import hashlib
import os
import statistics
import tempfile
import time
from pathlib import Path

from tests.sandbox import Sandbox
from truth_git.ledger.database import writing
from truth_git.ledger.store import add_row


def project(folder, rows):
    """A staged change with a fresh receipt, on top of `rows` older entries."""
    repo = Sandbox.init(folder)
    repo.git("config", "user.name", "Test")
    repo.git("config", "user.email", "test@example.test")
    repo.git("config", "truth.commands.test", "true")
    repo.commit("Start", {"app.py": "x = 1\n"})
    repo.stage({"refund.py": "y = 2\n"})
    repo.write({".git/MESSAGE": "Add refund.py\n\nTests pass.\n"})
    repo.truth("run", "--", "true")
    repo.truth("hook", "commit-msg", ".git/MESSAGE")
    samples = repo.reports("ledger")
    assert {sample["kind"] for sample in samples} == {"check", "receipt"}
    with writing(str(folder / ".git/truth/ledger.db")) as db:
        db.execute("PRAGMA cache_size = -500000")
        for number in range(rows):
            sample = samples[number % len(samples)]
            add_row(db, sample["kind"], hashlib.sha1(b"%d" % number).hexdigest(), sample["payload"])
    repo.truth("run", "--", "true")
    return repo


def seconds(repo, *args):
    began = time.perf_counter()
    done = repo.truth(*args)
    assert done.returncode == 0 and "not recorded" not in done.stderr, done.stdout + done.stderr
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=21)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        repos = project(Path(folder, "new"), 1000), project(Path(folder, "old"), options.rows)
        times = [[seconds(repo, "hook", "commit-msg", ".git/MESSAGE") for repo in repos] for _ in range(options.rounds)]
        new, old = map(statistics.median, zip(*times, strict=True))
        print(f"hook: {new * 1000:.0f} ms at 1,000 rows, {old * 1000:.0f} ms at {options.rows:,}: {old / new:.2f}x")
        size = (repos[1].path / ".git/truth/ledger.db").stat().st_size
        print(
            f"{size / 1e6:.0f} MB; verify {seconds(repos[1], 'verify'):.1f} s; stats {seconds(repos[1], 'stats'):.1f} s"
        )


if __name__ == "__main__":
    main()
