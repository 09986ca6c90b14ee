import pytest

from tests.history.stories import FALSE, FILES, TRUE, start
from tests.sandbox import Sandbox


@pytest.fixture
def clone(repo, tmp_path):
    """One commit is published, and the hooks are on."""
    for name in ("origin", "fork"):
        repo.git("remote", "add", name, str(Sandbox.init(tmp_path / name, "--bare").path))
    start(repo)
    repo.git("push", "-q", "origin", "main")
    assert repo.truth("install").returncode == 0
    return repo


def push(clone, *args):
    return clone.run("git", "push", "-q", *args)


def test_a_lie_blocks_until_it_is_overridden(clone):
    lie = clone.commit(FALSE, FILES)
    clone.commit("Later work")
    done = push(clone, "origin", "main")
    assert done.returncode == 1
    assert f"git truth override {lie[:10]}" in done.stderr
    assert "no-verify" not in done.stderr
    assert clone.truth("override", lie, "--reason", " ").returncode == 2
    assert clone.truth("override", lie, "--reason", "history is frozen").returncode == 0
    assert push(clone, "origin", "main").returncode == 0
    [report] = clone.reports("show", lie)
    assert (report["gate"], report["override"]) == ("overridden", "history is frozen")
    assert report["results"][0]["verdict"] == "contradicted"


def test_every_way_of_pushing_a_commit_is_covered(clone):
    clone.git("branch", "honest")
    clone.commit(TRUE, FILES)
    done = push(clone, "origin", "main")
    assert (done.returncode, done.stderr) == (0, "")
    clone.git("commit", "-q", "--amend", "--no-verify", "-m", FALSE)
    clone.git("tag", "-a", "-m", "Release", "v1")
    for args in (["+main"], ["honest", "main:new"], ["v1"], ["HEAD@{0 seconds ago}:refs/heads/odd"]):
        assert "push rejected" in push(clone, "origin", *args).stderr


def test_a_false_note_blocks(clone):
    clone.commit(TRUE, FILES)
    clone.git("notes", "add", "-m", FALSE)
    assert "git notes --ref refs/notes/commits edit" in push(clone, "origin", "main").stderr


def test_what_is_published_or_not_mine_never_blocks(clone):
    clone.commit(FALSE, FILES)
    clone.git("push", "-q", "--no-verify", "origin", "main", "main:spare")
    clone.stage({"b.py": "b = 1\n"})
    clone.git("commit", "-q", "--no-verify", "-m", "Delete b.py", env={"GIT_COMMITTER_EMAIL": "a.test@example.test"})
    clone.git("tag", "blob", "HEAD:b.py")
    clone.git("notes", "add", "-m", "A remark")
    for args in (["fork", "main", "blob", "refs/notes/commits"], ["origin", ":spare"]):
        done = push(clone, *args)
        assert (done.returncode, done.stderr) == (0, "")


def test_observe_mode_only_reports(clone):
    clone.git("config", "truth.mode", "observe")
    clone.commit(FALSE, FILES)
    done = push(clone, "origin", "main")
    assert (done.returncode, "contradicted" in done.stderr) == (0, True)


def test_under_the_real_pre_commit(repo, tmp_path):
    hook = "{id: t, name: t, language: system, entry: git-truth hook pre-push, pass_filenames: false, always_run: true}"
    repo.commit("Start", {".pre-commit-config.yaml": f"repos: [{{repo: local, hooks: [{hook}]}}]\n"})
    repo.git("remote", "add", "origin", str(Sandbox.init(tmp_path / "origin", "--bare").path))
    env = {"PRE_COMMIT_HOME": str(tmp_path / "home")}
    assert repo.run("pre-commit", "install", "-t", "pre-push", env=env).returncode == 0
    repo.commit(FALSE, FILES)
    # A first push names no range.
    assert "push rejected" in repo.run("git", "push", "origin", "main", env=env).stdout
    repo.git("push", "-q", "origin", "main^:refs/heads/main", "--no-verify")
    assert "push rejected" in repo.run("git", "push", "origin", "main", env=env).stdout
