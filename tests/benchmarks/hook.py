"""The whole commit-msg hook beside gitlint's: python -m tests.benchmarks.hook [CLONE]...

Each CLONE is a repository with commits that a coding agent wrote. They are replayed in a scratch copy. Both tools
take turns inside one real `git commit`, so that they see what a hook sees and share the machine's noise.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

AGENT_SIGNATURE = "co-authored-by:.*(claude|copilot|cursor|codex|aider)|generated with"


def main(argv=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="*", metavar="CLONE")
    parser.add_argument("--commits", type=int, default=30, help="from each clone")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each tool on each commit")
    options = parser.parse_args(argv)
    # Either tool would otherwise be timed compiling itself.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gitlint = shutil.which("gitlint", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    if not gitlint:
        sys.exit("gitlint is not installed: pip install gitlint-core")
    print(f"{'':28}{'runs':>5}{'ours ms':>9}{'gitlint':>9}{'ratio':>7}{'p90':>7}{'CPU ratio':>11}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "init", "-q")
        Path(folder, "app.py").write_text("LIMIT = 1\n")
        git(folder, "add", "-A")
        arm(folder, gitlint, options.rounds)
        show("no claims", [attempt(folder, b"chore: routine upkeep\n") for _ in range(10)])
    replayed = []
    for clone in options.clones:
        samples = list(replay(clone, gitlint, options))
        show("/".join(Path(clone).resolve().parts[-2:])[:27], samples)
        replayed += samples
    if len(options.clones) > 1:
        show("all agent commits", replayed)


def replay(clone, gitlint, options):
    with tempfile.TemporaryDirectory() as folder:
        git(".", "clone", "-q", "--shared", "--no-checkout", clone, folder)
        arm(folder, gitlint, options.rounds)
        chosen = ("--min-parents=1", "--no-merges", "-i", "-E", f"--grep={AGENT_SIGNATURE}", "HEAD")
        commits = git(folder, "rev-list", *chosen).decode().split()
        for commit in commits[:: max(1, len(commits) // options.commits)][: options.commits]:
            # Only the index: a clone may lack its largest files, and neither tool reads the working tree.
            git(folder, "read-tree", commit)
            git(folder, "update-ref", "--no-deref", "HEAD", f"{commit}^")
            yield attempt(folder, git(folder, "log", "-1", "--format=%B", commit))


def arm(folder, gitlint, rounds):
    """Install the gate, then put a hook in front that times it and stops the commit."""
    subprocess.run([sys.executable, "-m", "truth_git", "install"], cwd=folder, check=True, capture_output=True)
    hook = Path(folder, ".git/hooks/commit-msg")
    ours = hook.rename(hook.with_name("ours"))
    timer = shlex.join([sys.executable, __file__, "--inside", str(rounds), str(ours), gitlint])
    hook.write_text(f'#!/bin/sh\n{timer} "$1"\nexit 1\n')
    hook.chmod(0o755)


def attempt(folder, message):
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.test")
    command = ["git", *identity, "commit", "--allow-empty", "-F", "-"]
    said = subprocess.run(command, cwd=folder, input=message, capture_output=True).stderr
    assert said.startswith(b"{"), said.decode()
    return json.loads(said)


def inside(rounds, ours, gitlint, message):
    commands = {"ours": [ours, message], "gitlint": [gitlint, "--staged", "--msg-filename", message]}
    runs = [{name: measure(command) for name, command in commands.items()} for _ in range(int(rounds))]
    print(json.dumps({name: [min(run[name][at] for run in runs) for at in range(3)] for name in commands}))


def measure(command):
    """Seconds on the clock, seconds of CPU, and the peak memory of the largest process in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    said = process.stderr.read()
    usage = os.wait4(process.pid, 0)[2]
    elapsed = time.perf_counter() - started
    assert b"could not run" not in said and b"Traceback" not in said, said
    return elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def show(title, samples):
    if not samples:
        print(f"{title:28} no commit is signed by an agent")
        return
    ours, theirs = ([sample[name][0] * 1000 for sample in samples] for name in ("ours", "gitlint"))
    ratios, cpu = (sorted(sample["ours"][at] / sample["gitlint"][at] for sample in samples) for at in (0, 1))
    median = statistics.median
    print(
        f"{title:28}{len(samples):5}{median(ours):9.0f}{median(theirs):9.0f}{median(ratios):7.2f}"
        f"{ratios[len(ratios) * 9 // 10]:7.2f}{median(cpu):11.2f}{max(sample['ours'][2] for sample in samples):9.0f}"
    )


def git(folder, *args):
    return subprocess.run(["git", *args], cwd=folder, check=True, capture_output=True).stdout


if __name__ == "__main__":
    inside(*sys.argv[2:]) if sys.argv[1:2] == ["--inside"] else main(sys.argv[1:])
