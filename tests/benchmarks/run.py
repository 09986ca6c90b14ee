"""What `git truth run` adds to a command. Give the numbers of files to try, or get 5,000 and 100,000."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.sandbox import Sandbox

LIMITS = {5_000: 0.15, 100_000: 1.5}
ROUNDS = 15
GIT_TRUTH = str(Path(sys.executable).parent / "git-truth")


def repository(folder, files):
    repo = Sandbox.init(folder)
    for number in range(files):
        repo.write({f"src/part{number // 100}/module{number}.py": f"VALUE = {number}\n"})
    repo.git("config", "user.name", "Benchmark")
    repo.git("config", "user.email", "benchmark@example.test")
    repo.git("config", "gc.auto", "0")
    # Git reads again every file that is no older than the index.
    time.sleep(1.1)
    repo.commit("start")
    repo.write({"src/part0/module0.py": "VALUE = -1\n", "src/new.py": ""})
    repo.write({".cache/pytest": "#!/bin/sh\necho '3 passed in 0.01s'\n"})
    (repo.path / ".cache/pytest").chmod(0o755)
    return repo


def seconds(repo, *words):
    started = time.perf_counter()
    subprocess.run(words, cwd=repo.path, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def main(sizes=tuple(LIMITS)):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for files in sizes:
        with tempfile.TemporaryDirectory() as folder:
            repo = repository(folder, files)
            commands = [(".cache/pytest",), (GIT_TRUTH, "run", "--", ".cache/pytest"), ("git", "status", "--short")]
            rounds = [[seconds(repo, *words) for words in commands] for _ in range(ROUNDS)]
        alone, wrapped, status = map(statistics.median, zip(*rounds, strict=True))
        added = wrapped - alone
        limit = f", {added / LIMITS[files]:.2f}x the limit" if files in LIMITS else ""
        print(f"run, {files:,} files: adds {added * 1000:.0f} ms{limit}, {added / status:.1f}x git status")


if __name__ == "__main__":
    main([int(word) for word in sys.argv[1:]] or tuple(LIMITS))
