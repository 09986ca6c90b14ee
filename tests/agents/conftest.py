import pytest

from tests.agents.project import BEFORE


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the developer's own agents, their settings or their transcripts."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "CLAUDE_PLUGIN_ROOT", "TRUTH_MODEL_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("TRUTH_DEBUG", "1")
    return folder


@pytest.fixture
def project(repo):
    repo.commit("Start", BEFORE)
    return repo
