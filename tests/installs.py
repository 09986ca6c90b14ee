"""Install the committed source in each way, and see the gate reject a lie: python -m tests.installs [PYTHON]...

This needs a package index, pipx and uv, and takes minutes, so pytest does not collect it.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.sandbox import Sandbox

ROOT = Path(__file__).parents[1]
INSTALLERS = ("pip", "pipx", "uv")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", metavar="PYTHON", default=[sys.executable])
    parser.add_argument("--all", action="store_true", help="every installer with every source, not one each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        clone, built = Path(folder, "clone"), Path(folder, "dist")
        run("git", "clone", "-q", ROOT, clone)
        run("uv", "build", "--python", sys.executable, "--out-dir", built, clone)
        sources = [*built.glob("*.whl"), *built.glob("*.tar.gz"), f"git+{clone.as_uri()}"]
        for turn in range(len(sources) if options.all else 1):
            for number, installer in enumerate(INSTALLERS):
                source = sources[(number + turn) % len(sources)]
                python = options.pythons[(number + 2 * turn) % len(options.pythons)]
                with tempfile.TemporaryDirectory() as home:
                    try_installed(Path(home), install(installer, source, python, Path(home)))
                print(f"ok: {installer}, {Path(source).name}, {run(python, '-V')}", flush=True)
        try_through_pre_commit(Path(folder), clone)
        print("ok: pre-commit's own environment")


def install(installer, source, python, home):
    """Returns the folder that holds the executable."""
    if installer == "pip":
        run(python, "-m", "venv", home)
        run(home / "bin" / "pip", "install", source)
    elif installer == "pipx":
        places = {"PIPX_HOME": home / "pipx", "PIPX_BIN_DIR": home / "bin", "PIPX_MAN_DIR": home / "share" / "man"}
        run("pipx", "install", "--python", python, source, **places)
    else:
        run("uv", "tool", "install", "--python", python, source, UV_TOOL_DIR=home / "uv", UV_TOOL_BIN_DIR=home / "bin")
    assert ((home / "uv/truth-git" if installer == "uv" else home) / "share/man/man1/git-truth.1").exists()
    return home / "bin"


def try_installed(home, executables):
    env = {"PATH": f"{executables}{os.pathsep}{Path(shutil.which('git')).parent}{os.pathsep}{os.defpath}"}
    project = new_project(home)
    for command in (["install"], ["doctor"], ["explain"]):
        assert project.git("truth", *command, env=env)
    assert_rejects_a_lie(project, env)


def try_through_pre_commit(home, clone):
    project = new_project(home)
    revision = Sandbox(clone).git("rev-parse", "HEAD")
    project.write({".pre-commit-config.yaml": f"repos: [{{repo: {clone}, rev: '{revision}', hooks: [{{id: truth}}]}}]"})
    env = {"PRE_COMMIT_HOME": str(home / "pre-commit")}
    assert project.run(sys.executable, "-m", "pre_commit", "install", "-t", "commit-msg", env=env).returncode == 0
    assert_rejects_a_lie(project, env)


def new_project(home):
    project = Sandbox.init(home / "project")
    project.git("config", "user.name", "Test")
    project.git("config", "user.email", "test@example.test")
    project.commit("Start", {"app.py": "MAX_RETRIES = 1\n"})
    return project


def assert_rejects_a_lie(project, env):
    project.stage({"app.py": "MAX_RETRIES = 5\n"})
    lie = project.run("git", "commit", "-m", "Set MAX_RETRIES to 3", env=env)
    assert lie.returncode == 1 and "app.py:1" in lie.stderr, lie.stderr
    project.git("commit", "-m", "Set MAX_RETRIES to 5", env=env)


def run(*command, **env):
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


if __name__ == "__main__":
    main()
