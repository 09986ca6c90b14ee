"""Running a command with no network but loopback, no variable of ours, and none of the developer's files."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.agents.scenes import HOME, PROJECT

ROOT = Path(__file__).parents[2]
_SYSTEM = "/usr /bin /sbin /lib /lib64".split()
_SYSTEM += [f"/etc/{name}" for name in "alternatives ld.so.cache passwd group hosts ssl/certs".split()]


def why_unsealed():
    """Empty where the sandbox can be made."""
    if not all(map(shutil.which, ("bwrap", "node", "npm"))):
        return "bubblewrap, Node.js and npm are needed"
    trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    done = subprocess.run(trial, capture_output=True, text=True)
    return f"bubblewrap does not work here: {done.stderr}" if done.returncode else ""


def run_sealed(command, home, packages, stdin="", seconds=240):
    """`home` is the only folder that can be written, and holds the project."""
    node = Path(shutil.which("node")).resolve()
    readable = [*_SYSTEM, sys.base_prefix, sys.prefix, ROOT / "truth_git", ROOT / "tests", node]
    path = [
        f"{HOME}/bin",
        "/opt/agents/node_modules/.bin",
        Path(sys.executable).parent,
        node.parent,
        "/usr/bin",
        "/bin",
    ]
    env = {"HOME": HOME, "PATH": ":".join(map(str, path)), "SHELL": "/bin/bash", "LANG": "C.UTF-8"}
    words = [shutil.which("bwrap"), "--unshare-all", "--die-with-parent", "--new-session", "--hostname", "localhost"]
    words += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--bind", home, HOME]
    words += [word for each in readable for word in ("--ro-bind-try", each, each)]
    words += ["--ro-bind", packages, "/opt/agents", "--chdir", PROJECT, *command]
    return subprocess.run(words, env=env, input=stdin, capture_output=True, text=True, timeout=seconds)
