"""A project with the hooks installed, in a scratch home, for one agent to work on."""

import json
import shlex
import sys
from pathlib import Path

from tests.agents.scenes import FILES
from tests.real_agents.sealed import run_sealed
from tests.sandbox import Sandbox

HERE = Path(__file__).parent
PYTHON, TRUTH, TAP = (
    shlex.quote(str(path)) for path in (sys.executable, Path(sys.executable).with_name("git-truth"), HERE / "tap.py")
)


class Stage:
    def __init__(self, home, packages, installed):
        self.home, self.packages = home, packages
        self.project = Sandbox.init(home / "project")
        tap = f'#!/bin/sh\n[ "$1 $2" = "hook agent" ] && exec {PYTHON} {TAP} {TRUTH} "$@"\nexec {TRUTH} "$@"\n'
        Sandbox(home).write({".gitconfig": "[user]\nname = Test\nemail = test@example.test\n", "bin/git-truth": tap})
        (home / "bin" / "git-truth").chmod(0o755)
        self.run("git", "truth", "install", *(f"--agent={agent}" for agent in installed))
        self.project.commit("Start", FILES)

    def run(self, *command, stdin=""):
        done = run_sealed(command, self.home, self.packages, stdin)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def play(self, agent, scripts):
        """What the agent printed, and all that it sent to the model. It must take each step, and no more."""
        said = json.loads(self.run(sys.executable, HERE / "inside.py", stdin=json.dumps([agent, scripts])))
        assert (said["status"], said["left"]) == (0, []), said["shown"]
        assert len(said["requests"]) == sum(map(len, scripts.values())), said["shown"]
        return said["shown"], json.dumps(said["requests"])

    @property
    def events(self):
        log = self.home / "events.jsonl"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []
