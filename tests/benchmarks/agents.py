"""Agent hooks beside a bare start of Python: python -m tests.benchmarks.agents

Each runs as the installed command does, through a shell. They take turns, so that they share the machine's noise.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.agents.project import BEFORE, WORK
from tests.sandbox import Sandbox
from truth_git.agents.setup.layouts import hook_entries

ROUNDS = 25


def ran(command, output=""):
    given = {"tool_input": {"command": command}, "tool_response": {"stdout": output}}
    return {"hook_event_name": "PostToolUse", "tool_name": "Bash", **given}


PAYLOADS = {
    "ls -l | head": ran("ls -l | head"),
    "git status && git diff": ran("git status && git diff", "+ a line\n" * 3000),
    "python script.py": ran("python script.py --fast"),
    "npm install": ran("npm install"),
    "pytest (a receipt)": ran("pytest -q", "1 passed in 0.01s"),
    "start of a turn": {"hook_event_name": "UserPromptSubmit"},
    "end of a turn": {"hook_event_name": "Stop", "last_assistant_message": "I created `app/backoff.py`. Tests pass."},
}


def timed(command, folder, payload):
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, input=json.dumps(payload).encode(), capture_output=True, check=True)
    assert not done.stderr, done.stderr
    return time.perf_counter() - began


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    executable = str(Path(sys.executable).with_name("git-truth"))
    hook = ["sh", "-c", hook_entries("claude", executable)["Stop"]["hooks"][0]["command"]]
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"HOME": folder, "XDG_STATE_HOME": folder, "GIT_CONFIG_GLOBAL": f"{folder}/gitconfig"}
        Path(folder, "gitconfig").write_text("[user]\nname = Test\nemail = test@example.test\n")
        project = Sandbox.init(Path(folder, "project"))
        project.commit("Start", BEFORE)
        timed(hook, project.path, PAYLOADS["start of a turn"])
        project.write(WORK)
        samples = {name: [] for name in ("python -c pass", *PAYLOADS)}
        for _ in range(ROUNDS):
            for name, times in samples.items():
                command = hook if name in PAYLOADS else [sys.executable, "-c", "pass"]
                times.append(timed(command, project.path, PAYLOADS.get(name)))
    bare = statistics.median(samples["python -c pass"])
    print(f"{'':26}{'ms':>7}{'ratio':>7}")
    for name, times in samples.items():
        print(f"{name:26}{statistics.median(times) * 1000:7.1f}{statistics.median(times) / bare:7.2f}")


if __name__ == "__main__":
    main()
