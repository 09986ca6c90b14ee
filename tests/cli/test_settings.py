import json

import pytest

from truth_git import TruthError
from truth_git.git.repo import Repo
from truth_git.settings import KEYS, Settings, load_settings, parse_team_file


def settings_of(sandbox):
    with Repo.discover(sandbox.path) as opened:
        return load_settings(opened)


def test_defaults(repo):
    assert settings_of(repo) == Settings()


def test_git_config_wins_over_the_committed_file(repo, monkeypatch):
    team = '\ufeffmode = "observe"\r\nrequire_receipts = true\r\n[commands]\r\ntest = ["a", "b"]\r\nlint = "c"\r\n'
    repo.commit("Configure", {"truth.toml": team})
    repo.stage({"truth.toml": "require-receipts = false"})
    repo.git("config", "truth.mode", "block")
    for key in ("one", "two"):
        repo.git("config", "--add", "truth.trusted-key", key)
    monkeypatch.setenv("TRUTH_TRUSTED_KEYS", "three\r\n\r\nfour\n")
    assert settings_of(repo) == Settings(
        require_receipts=True,
        commands=(("test", "a"), ("test", "b"), ("lint", "c")),
        trusted_keys=("one", "two", "three", "four"),
    )


SHARED = {"mode", "require-receipts", "require-passing", "allow-overrides"}


@pytest.mark.parametrize("name", sorted(set(KEYS) - SHARED - {key for key in KEYS if "." in key}))
def test_private_keys_are_refused_in_the_tracked_file(name):
    with pytest.raises(TruthError, match="never read from a tracked file"):
        parse_team_file(f'{name} = "x"'.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"mode = observe", "line 1"),
        (b'mod = "observe"', "did you mean mode"),
        (b"mode = 3", "block or observe"),
        (b'require_receipts = "yes"', "true or false"),
        (b"[commands]\ntest = [1]", "list of strings"),
        (b'[commands]\ntests = "x"', "did you mean commands.test"),
        ('mode = "block"'.encode("utf-16"), "not UTF-8"),
        (b"a = " + b"[" * 5000, "truth.toml"),
    ],
    ids=range(8),
)
def test_bad_file(content, cause):
    with pytest.raises(TruthError, match=cause):
        parse_team_file(content)


def test_config_command(repo):
    assert repo.truth("config", "commands.test", "make check", "tox").returncode == 0
    assert repo.truth("config", "commands.test").stdout == "make check\ntox\n"
    assert repo.truth("config", "mode", "sometimes").returncode == 2
    assert repo.truth("config", "--team", "online", "true").returncode == 2
    repo.write({"truth.toml": "# Ours\nrequire-receipts = false\n"})
    repo.truth("config", "--team", "require_receipts", "yes")
    assert (repo.path / "truth.toml").read_text() == "# Ours\nrequire-receipts = true\n"
    repo.commit("Configure")
    repo.git("config", "truth.typo", "x")
    assert repo.truth("config").returncode == 2
    assert repo.truth("config", "--unset", "typo").returncode == 0
    assert json.loads(repo.truth("config", "--json").stdout)["require-receipts"] == {
        "value": True,
        "origin": "truth.toml",
    }
