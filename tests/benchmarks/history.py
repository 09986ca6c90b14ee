"""`git truth log`, cold and warm, beside `gitlint --commits` and `git log -p` on the same commits.

    python -m tests.benchmarks.history [CLONE]... [--tip REV] [-n 1000] [--rounds 3] [--no-whole] [--beside GIT-TRUTH]

Each CLONE is only read. Its newest commits are timed beside both tools, and then its whole history once, without
gitlint. Where a clone lacks some files, the range is halved until it needs none of them.
With no CLONE, a history of 39,000 commits is generated.
"""

import argparse
import contextlib
import resource
import shutil
import statistics
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.benchmarks.measuring import seal
from tests.benchmarks.projects import long_history


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    first_line: float
    #: The peak over the process and all that it started. Pack files that git maps are left out, as the page cache.
    megabytes: float


def git(folder, *args):
    return subprocess.run(["git", "-C", folder, *args], check=True, capture_output=True, text=True).stdout.strip()


def private_bytes(process):
    with contextlib.suppress(psutil.Error):
        memory = process.memory_info()
        return memory.rss - getattr(memory, "shared", 0)
    return 0


def measure(command, folder):
    peak, ended = 0, threading.Event()

    def watch(root):
        nonlocal peak
        with contextlib.suppress(psutil.Error):
            while not ended.wait(0.1):
                peak = max(peak, sum(map(private_bytes, [root, *root.children(recursive=True)])))

    cpu_before, began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        threading.Thread(target=watch, args=[psutil.Process(process.pid)]).start()
        line = process.stdout.readline()
        first_line = time.perf_counter() - began
        while process.stdout.read1(1 << 20):
            pass
    seconds = time.perf_counter() - began
    ended.set()
    # gitlint's status counts its complaints, up to 252.
    if process.returncode > (252 if command[0] == "gitlint" else 0):
        raise SystemExit(f"{command[0]} exited with {process.returncode}: {line}")
    return Run(seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu_before, first_line, peak / 1e6)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clones", nargs="*", metavar="CLONE")
    parser.add_argument("--tip", default="HEAD")
    parser.add_argument("-n", type=int, default=1000, help="how many first parents to go back")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-whole", action="store_true", help="leave the whole history out")
    parser.add_argument("--beside", metavar="GIT-TRUTH", help="the executable of another build, to time as well")
    parser.add_argument("--jobs", help="as for `log`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        seal(home)
        for clone in options.clones or [long_history(Path(home, "generated"), 39_000).path]:
            tip = git(clone, "rev-parse", options.tip)
            back = min(options.n, int(git(clone, "rev-list", "--first-parent", "--count", tip)) - 1)
            while not has_all_content(clone, f"{tip}~{back}..{tip}"):
                back //= 2
            compare(clone, tip, f"{tip}~{back}..{tip}", options.rounds, ["gitlint", "git log -p"], options)
            if not options.no_whole:
                compare(clone, tip, tip, 1, ["git log -p"] if has_all_content(clone, tip) else [], options)


def has_all_content(clone, span):
    """gitlint and `git log -p` both stop at the first file that a clone lacks."""
    return subprocess.run(["git", "-C", clone, "log", "--shortstat", span], capture_output=True).returncode == 0


def compare(clone, tip, span, rounds, peers, options):
    known = {"gitlint": ["gitlint", "--commits", span], "git log -p": ["git", "log", "-p", span]}
    log = ["log", *(["--jobs", options.jobs] if options.jobs else []), span]
    commands = {"cold": ["git", "truth", *log], "warm": ["git", "truth", *log]}
    commands |= {"other build": [options.beside, *log, "--refresh"]} if options.beside else {}
    commands |= {name: known[name] for name in peers}
    runs = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "init", "-q")
        objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
        Path(folder, ".git/objects/info/alternates").write_text(objects + "\n")
        git(folder, "update-ref", "HEAD", tip)
        print(f"\n{clone}:", git(folder, "rev-list", "--count", span), "commits")
        for _ in range(rounds):
            shutil.rmtree(Path(folder, ".git/truth"), ignore_errors=True)
            for name, command in commands.items():
                runs[name].append(measure(command, folder))
    median = {name: Run(*map(statistics.median, zip(*each, strict=True))) for name, each in runs.items()}
    print(f"{'':12}{'seconds':>10}{'CPU':>10}{'first line':>12}{'MB':>8}")
    for name, run in median.items():
        print(f"{name:12}{run.seconds:10.2f}{run.cpu_seconds:10.2f}{run.first_line:12.2f}{run.megabytes:8.0f}")
    for name in list(median)[1:]:
        clock, cpu = (median["cold"][at] / median[name][at] for at in (0, 1))
        print(f"cold / {name}: {clock:.2f}, by CPU {cpu:.2f}", flush=True)


if __name__ == "__main__":
    main()
