"""Timing one process, and finding the tools that are timed beside ours.

Run as a script, this is the small process that starts the command: on Linux a child's peak memory starts at its
parent's, so a benchmark that has loaded much cannot start it itself.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from typing import NamedTuple

#: Each takes the message file as its last argument. None needs the network.
_PEERS = {
    "gitlint": ("gitlint", "--staged", "--msg-filename"),
    "commitizen": ("cz", "check", "--commit-msg-file"),
    "commitlint": ("commitlint", "--extends", "@commitlint/config-conventional", "--edit"),
    "styxx": ("styxx-diffgate-commit-msg",),
}
_FAILURES = ("could not run", "Traceback", "Cannot find module", "internal error")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    #: The peak of the largest process.
    megabytes: float


def peers():
    """The commit-msg hooks that are installed. gitlint is the yardstick, so it has to be."""
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    found = {name: [at, *rest] for name, (tool, *rest) in _PEERS.items() if (at := shutil.which(tool, path=path))}
    if "gitlint" not in found:
        sys.exit("gitlint is not installed: pip install gitlint-core")
    if absent := _PEERS.keys() - found:
        print(f"not on PATH, so left out: {', '.join(sorted(absent))}")
    if "commitlint" in found:
        # It looks for its configuration from the repository, which has no node_modules.
        modules = os.path.realpath(found["commitlint"][0]).partition("@commitlint")[0]
        found["commitlint"][2] = os.path.join(modules, "@commitlint", "config-conventional", "lib", "index.js")
    return found


def seal(folder):
    """Keep every tool away from the user's own files and settings, and from timing itself compile."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "XDG_", "STYXX_", "TRUTH_")) or name == "PYTHONDONTWRITEBYTECODE":
            del os.environ[name]
    os.environ |= {"HOME": folder, "PATH": f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"}
    with open(os.path.join(folder, ".gitconfig"), "w") as config:
        config.write("[user]\nname = Benchmark\nemail = benchmark@example.test\n[gc]\nauto = 0\n")


def measure(command, folder=".", stdin="", statuses=None):
    """The cost of one run, which must not fail, and must end with one of `statuses` if they are given."""
    launch = [sys.executable, "-I", "-S", __file__, *map(str, command)]
    done = subprocess.run(launch, cwd=folder, input=stdin, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and not any(failure in done.stderr for failure in _FAILURES), done.stderr
    status, *cost = json.loads(done.stdout)
    assert statuses is None or status in statuses, (command, status, done.stderr)
    return Cost(*cost)


def best(costs):
    return Cost(*map(min, zip(*costs, strict=True)))


if __name__ == "__main__":
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
    elapsed, peak = time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps([os.waitstatus_to_exitcode(status), elapsed, usage.ru_utime + usage.ru_stime, peak]))
