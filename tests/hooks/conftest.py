import os
import shutil
from pathlib import Path

import pytest

from truth_git.git.repo import Repo
from truth_git.hooks.setup.installer import install


@pytest.fixture(params=["system git", "newest git"])
def each_git(request, monkeypatch):
    """Runs a test on the git that is on PATH, and on the one that TRUTH_TEST_NEWEST_GIT names."""
    if request.param == "newest git":
        use_newest_git(monkeypatch)
    return request.param


@pytest.fixture
def newest_git(monkeypatch):
    use_newest_git(monkeypatch)


def use_newest_git(monkeypatch):
    newest = os.environ.get("TRUTH_TEST_NEWEST_GIT")
    if not newest:
        pytest.skip("set TRUTH_TEST_NEWEST_GIT to the path of a recent git")
    monkeypatch.setenv("PATH", f"{Path(newest).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def gate():
    """Installs the hooks in a sandbox, without the cost of a process."""

    def installed(sandbox):
        with Repo.discover(sandbox.path) as opened:
            assert [status.state for status in install(opened)] == ["ok", "ok"]
        return sandbox

    return installed


@pytest.fixture
def gated(each_git, repo, gate):
    """Two commits, the second of which adds second.py, and the hooks."""
    repo.commit("Start", {"first.py": "A = 1\n", "spare.py": "S = 1\n"})
    repo.commit("Go on", {"second.py": "B = 2\n"})
    return gate(repo)


@pytest.fixture
def tool(monkeypatch):
    """The path of a hook manager, from TRUTH_TEST_TOOLS or PATH."""
    if folder := os.environ.get("TRUTH_TEST_TOOLS"):
        monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{folder}")
    return lambda name: shutil.which(name) or pytest.skip(f"{name} is not installed")
