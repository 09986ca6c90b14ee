"""The whole commit-msg hook beside other tools' hooks: python -m tests.benchmarks.hook [CLONE]...

Each CLONE is a repository with commits that a coding agent wrote. They are replayed in a scratch copy. The tools
take turns inside one real `git commit`, so that they see what a hook sees and share the machine's noise.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.measuring import Cost, best, measure, peers, seal

AGENT_SIGNATURE = "co-authored-by:.*(claude|copilot|cursor|codex|aider)|generated with"


def main(argv=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", nargs="*", metavar="CLONE")
    parser.add_argument("--commits", type=int, default=30, help="from each clone")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each tool on each commit")
    parser.add_argument("--only-gitlint", action="store_true", help="leave the other tools out")
    parser.add_argument("--beside", metavar="GIT-TRUTH", help="the executable of another build, to time as well")
    options = parser.parse_args(argv)
    tools = {name: command for name, command in peers().items() if name == "gitlint" or not options.only_gitlint}
    with tempfile.TemporaryDirectory() as home:
        seal(home)
        if options.beside:
            git(home, "init", "-q", "other")
            subprocess.run([options.beside, "install"], cwd=Path(home, "other"), check=True, capture_output=True)
            tools["other build"] = [f"{home}/other/.git/hooks/commit-msg"]
        folder = Path(home, "plain")
        git(home, "init", "-q", folder)
        Path(folder, "app.py").write_text("LIMIT = 1\n")
        git(folder, "add", "-A")
        arm(folder, tools, options.rounds)
        show("no claims", [attempt(folder, b"chore: routine upkeep\n") for _ in range(10)])
        replayed = []
        for clone in options.clones:
            samples = list(replay(clone, tools, options))
            show("/".join(Path(clone).resolve().parts[-2:]), samples)
            replayed += samples
    if len(options.clones) > 1:
        show("all agent commits", replayed)


def replay(clone, tools, options):
    with tempfile.TemporaryDirectory() as folder:
        git(".", "clone", "-q", "--shared", "--no-checkout", clone, folder)
        arm(folder, tools, options.rounds)
        chosen = ("--min-parents=1", "--no-merges", "-i", "-E", f"--grep={AGENT_SIGNATURE}", "HEAD")
        commits = git(folder, "rev-list", *chosen).decode().split()
        for commit in commits[:: max(1, len(commits) // options.commits)][: options.commits]:
            check_out(folder, commit)
            git(folder, "update-ref", "--no-deref", "HEAD", f"{commit}^")
            yield attempt(folder, git(folder, "log", "-1", "--format=%B", commit))


def check_out(folder, commit):
    """The hook looks in the working tree for unstaged work. A clone may lack its largest files, which is let pass."""
    git(folder, "read-tree", "--reset", commit)
    git(folder, "clean", "-ffdxq")
    subprocess.run(["git", "checkout-index", "-afu"], cwd=folder, capture_output=True)
    # Git reads again every file that is no older than the index.
    time.sleep(1.1)
    git(folder, "update-index", "-q", "--refresh")


def arm(folder, tools, rounds):
    """Install the gate, then put a hook in front that times it and stops the commit."""
    subprocess.run([sys.executable, "-m", "truth_git", "install"], cwd=folder, check=True, capture_output=True)
    hook = Path(folder, ".git/hooks/commit-msg")
    commands = {"git truth": [str(hook.rename(hook.with_name("ours")))], **tools}
    start = f"import sys; sys.path[0] = {str(Path(__file__).parents[2])!r}; import tests.benchmarks.hook as hook"
    timer = shlex.join([sys.executable, "-c", f"{start}; hook.inside({commands!r}, {rounds}, sys.argv[1])"])
    hook.write_text(f'#!/bin/sh\n{timer} "$1"\nexit 1\n')
    hook.chmod(0o755)


def attempt(folder, message):
    """The cost of each tool, by name."""
    command = ["git", "commit", "--allow-empty", "-F", "-"]
    said = subprocess.run(command, cwd=folder, input=message, capture_output=True).stderr
    assert said.startswith(b"{"), said.decode()
    return {name: Cost(*cost) for name, cost in json.loads(said).items()}


def inside(commands, rounds, message):
    runs = [{name: measure([*command, message]) for name, command in commands.items()} for _ in range(rounds)]
    print(json.dumps({name: best(run[name] for run in runs) for name in commands}))


def show(title, samples):
    print(f"\n{title}: {len(samples)} commits")
    if not samples:
        return
    print(f"  {'':12}{'ms':>7}{'x gitlint':>11}{'p90':>7}{'by CPU':>8}{'peak MB':>9}")
    for name in samples[0]:
        clock, cpu = (sorted(sample[name][at] / sample["gitlint"][at] for sample in samples) for at in (0, 1))
        print(
            f"  {name:12}{median(sample[name].seconds for sample in samples) * 1000:7.0f}{median(clock):11.2f}"
            f"{clock[len(clock) * 9 // 10]:7.2f}{median(cpu):8.2f}"
            f"{max(sample[name].megabytes for sample in samples):9.0f}",
            flush=True,
        )


def git(folder, *args):
    return subprocess.run(["git", *args], cwd=folder, check=True, capture_output=True).stdout


if __name__ == "__main__":
    main(sys.argv[1:])
