"""`git truth index` on 5,000 files: cold, with one file changed, and `find`.

    python -m tests.benchmarks.index [CLONE]... [--files 5000]

The files are drawn from the HEAD of each CLONE, which is only read, or else from this Python's own libraries.
"""

import argparse
import os
import random
import resource
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

from truth_git.evidence.syntax import language_of
from truth_git.git.entries import entries_of
from truth_git.git.repo import Repo

COLD_TARGET, CHANGED_TARGET = 15, 1


def sample(clones, count):
    """Names and contents."""
    if not clones:
        homes = {sysconfig.get_path("stdlib"), sysconfig.get_path("purelib")}
        paths = sorted({path for home in homes for path in Path(home).rglob("*.py")})
        return [(path.name, path.read_bytes()) for path in random.Random(0).sample(paths, min(count, len(paths)))]
    files = []
    for clone in clones:
        with Repo.discover(clone) as repo:
            wanted = [(path, blob) for path, blob in entries_of(repo.git, "HEAD").files.items() if language_of(path)]
            files += [(path, content) for path, blob in wanted if (content := repo.objects.blob(blob))]
    return random.Random(0).sample(files, min(count, len(files)))


def timed(folder, *args):
    began, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(["git", *args], cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - began, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="*", metavar="CLONE")
    parser.add_argument("--files", type=int, default=5000)
    options = parser.parse_args()
    files = sample(options.clones, options.files)
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, content) in enumerate(files):
            path = Path(folder, str(number), name)
            path.parent.mkdir(parents=True)
            path.write_bytes(content)
        timed(folder, "init", "-q")
        timed(folder, "add", "-Af")
        timed(folder, "-c", "user.name=Test", "-c", "user.email=test@example.test", "commit", "-qnm", "Start")
        print(f"{len(files):,} files, {sum(len(content) for _, content in files) / 1e6:.0f} MB, {os.cpu_count()} cores")
        cold, cpu = timed(folder, "truth", "index")
        print(f"cold         {cold:6.2f} s  {cold / COLD_TARGET:.2f}x the target; {cpu:.1f} s of CPU")
        Path(folder, "added.py").write_text("BENCHMARK_LIMIT = 1\n")
        timed(folder, "add", "added.py")
        changed, _ = timed(folder, "truth", "index")
        print(f"one changed  {changed:6.2f} s  {changed / CHANGED_TARGET:.2f}x the target; {changed / cold:.3f}x cold")
        found, _ = timed(folder, "truth", "find", "BENCHMARK_LIMIT")
        grepped, _ = timed(folder, "grep", "--cached", "-nw", "BENCHMARK_LIMIT")
        print(f"find         {found:6.2f} s  {found / grepped:.1f}x git grep")
        print(f"index.db     {os.path.getsize(Path(folder, '.git/truth/index.db')) / 1e6:6.1f} MB")


if __name__ == "__main__":
    main()
