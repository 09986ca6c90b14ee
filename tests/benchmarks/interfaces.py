"""One check through every interface, and every other command, on small and large inputs.

    python -m tests.benchmarks.interfaces [--rounds 3] [--only WORD]...

`--only` picks the inputs whose names hold a word, such as `commit` or `100,000`. Times are the best of the rounds.
"""

import argparse
import asyncio
import json
import os
import shlex
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import mcp
import psutil

from tests.benchmarks import hook
from tests.benchmarks.measuring import Cost, best, measure, peers, seal
from tests.benchmarks.projects import SIZES, scene_of, started

_API = (
    "import sys, truth_git; report = truth_git.check(open('.git/MESSAGE').read());"
    "assert sys.argv[1] in [each.rule for each in report.results + report.notices], report"
)
#: In this order, once the change is committed. Each runs once. Those after `log` find its report in the cache.
_COMMANDS = (
    *("log -n1", "log --preview -n1", "show", "report -n1", "report --format html -n1", "run -- true", "receipts"),
    *("index", "find settle_0", "audit", "hook pre-push", "stats", "ledger", "verify", "explain value-differs"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", action="append", metavar="WORD")
    options = parser.parse_args()
    tools, tables = peers(), {}
    for title, size in SIZES.items():
        if any(word in title for word in options.only or [""]):
            with tempfile.TemporaryDirectory() as home:
                seal(home)
                tables[title] = costs = measure_all(Path(home, "project"), scene_of(size), tools, options.rounds)
            print(f"\n{title:36}{'ms':>8}{'x gitlint':>11}{'by CPU':>8}{'peak MB':>9}")
            for name, cost in costs.items():
                clock, cpu = (cost[at] / costs["gitlint"][at] for at in (0, 1))
                print(f"  {name:34}{cost.seconds * 1000:8.0f}{clock:11.2f}{cpu:8.2f}{cost.megabytes:9.0f}", flush=True)
    for small, large in pairwise(tables):
        if small.partition("-")[2] == large.partition("-")[2] and small != "3-file commit":
            show_growth(f"from the {small} to the {large}", tables[small], tables[large], tools)


def measure_all(folder, scene, tools, rounds):
    repo = started(folder, scene)
    costs = asyncio.run(through_mcp(repo, scene, rounds))
    commands = {
        "command line": ["git", "truth", "check", "-F", ".git/MESSAGE"],
        "Python API, with its start": [sys.executable, "-c", _API, scene.rule],
        "pre-commit, git truth": under_pre_commit(repo, "truth", ["git-truth", "hook", "commit-msg"]),
        "pre-commit, gitlint": under_pre_commit(repo, "gitlint", tools["gitlint"]),
    }
    for name, command in commands.items():
        statuses = [0] if "API" in name else [0, 1]
        costs[name] = best(measure(command, folder, statuses=statuses) for _ in range(rounds))
    costs["agent hook, end of turn"] = best(agent_hook(repo, "Stop", scene.message) for _ in range(rounds))
    costs["agent hook, start of turn"] = best(agent_hook(repo, "UserPromptSubmit") for _ in range(rounds))
    hook.arm(folder, tools, rounds)
    costs = hook.attempt(folder, scene.message.encode()) | costs
    pushed = f"HEAD {repo.commit(scene.message)} refs/heads/main {repo.git('rev-parse', 'HEAD^')}\n"
    for words in _COMMANDS:
        costs[words] = measure(["git", "truth", *words.split()], folder, pushed, [0, 1])
    return costs


async def through_mcp(repo, scene, rounds):
    """Stages the change, which both the server and the agent's hook must see begin."""
    server = mcp.StdioServerParameters(command="git-truth", args=["mcp"], cwd=repo.path, env=dict(os.environ))
    async with mcp.Client(server) as client:
        [process] = [child for child in psutil.Process().children() if "mcp" in child.cmdline()]
        agent_hook(repo, "UserPromptSubmit")
        repo.stage(scene.after)
        repo.write({".git/MESSAGE": scene.message})
        costs = []
        for _ in range(rounds):
            began, cpu_before = time.perf_counter(), cpu_of(process)
            answer = await client.call_tool("verify_turn", {"message": scene.message})
            assert not answer.is_error, answer
            cpu = cpu_of(process) - cpu_before
            costs.append(Cost(time.perf_counter() - began, cpu, process.memory_info().rss / 2**20))
    return {"MCP, one call": best(costs)}


def cpu_of(process):
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


def agent_hook(repo, event, reply=""):
    payload = {"hook_event_name": event, "session_id": "benchmark", "last_assistant_message": reply}
    return measure(["git-truth", "hook", "agent", "claude"], repo.path, json.dumps(payload), [0])


def under_pre_commit(repo, name, command):
    entry = {"id": name, "name": name, "entry": shlex.join(command), "language": "system", "stages": ["commit-msg"]}
    config = repo.path.with_name(f"{name}.yaml")
    config.write_text(json.dumps({"repos": [{"repo": "local", "hooks": [entry]}]}))
    # With --files, it does not ask that the configuration be staged.
    stage = ("--hook-stage", "commit-msg", "--commit-msg-filename", ".git/MESSAGE", "--files", ".git/MESSAGE")
    return ["pre-commit", "run", "-c", config, *stage]


def show_growth(title, small, large, tools):
    ours = [name for name in small if name not in tools and "gitlint" not in name]
    print(f"\n{title}, what grows most:")
    for measured, at in (("CPU time", 1), ("memory", 2)):
        factor, name = max((large[name][at] / max(small[name][at], 0.01), name) for name in ours)
        print(f"  {measured}: {factor:.1f}x ({name})")


if __name__ == "__main__":
    main()
