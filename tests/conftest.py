import os
import sys
from pathlib import Path

import pytest

from tests.sandbox import Sandbox


@pytest.fixture(autouse=True)
def sealed_environment(tmp_path_factory, monkeypatch):
    """No test sees the developer's git config, or a repository that the tests were started from."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "CLAUDECODE", "CODEX_")) or name in (
            "PYTHONDONTWRITEBYTECODE",
            "NO_COLOR",
            "EDITOR",
            "VISUAL",
            "PAGER",
        ):
            monkeypatch.delenv(name)
    config = tmp_path_factory.mktemp("config") / "gitconfig"
    config.write_text("[user]\nname = Test\nemail = test@example.test\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("HOME", str(config.parent))
    monkeypatch.setenv("XDG_STATE_HOME", str(config.parent / "state"))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def repo(tmp_path):
    return Sandbox.init(tmp_path / "repo")
