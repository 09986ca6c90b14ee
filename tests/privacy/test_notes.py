"""What a remote gets, and what is left after `forget`."""

import pytest

from tests.privacy.traces import in_files, in_receipts
from tests.receipts.project import BROKEN, FILES, Project, suite
from tests.sandbox import Sandbox

EMBARGOED = {"tests/test_more.py": suite(embargoed="False")}


@pytest.fixture
def project(tmp_path):
    made = Project.init(tmp_path / "project")
    made.commit("Start", FILES)
    return made


@pytest.fixture
def remotes(project, tmp_path):
    """A public and a private one. Only the private has the last commit, and its receipt."""
    made = [Sandbox.init(tmp_path / name, "--bare") for name in ("public", "private")]
    for remote in made:
        project.git("remote", "add", remote.path.name, str(remote.path))
    project.test()
    project.git("push", "-q", "public", "main")
    project.commit("More", EMBARGOED)
    project.test()
    project.git("push", "-q", "private", "main")
    assert project.reports("push", "private")[0]["commits"] == 2
    assert "embargoed" in in_receipts(made[1])
    return made


@pytest.mark.parametrize("through_push_url", [False, True])
def test_a_remote_learns_nothing_of_a_commit_that_it_lacks(project, remotes, through_push_url):
    public = remotes[0]
    if through_push_url:
        project.git("config", "remote.private.pushurl", str(public.path))
    assert project.reports("push", "private" if through_push_url else "public")[0]["commits"] == 1
    assert "unittest" in in_receipts(public) and "embargoed" not in in_receipts(public)
    assert project.git("rev-parse", "HEAD") not in public.git("log", "--name-only", "refs/notes/truth")


def test_pushing_all_notes_with_git_sends_no_other_remotes_receipts(project, remotes):
    project.reports("fetch", "private")
    project.git("notes", "add", "-m", "Reviewed", "HEAD^")
    project.git("push", "-q", "public", "refs/notes/*")
    assert remotes[0].git("for-each-ref", "--format=%(refname)", "refs/notes") == "refs/notes/commits"


def test_receipts_that_git_fetched_are_forgotten_too(project, remotes):
    project.git("fetch", "-q", "private", "refs/notes/*:refs/notes/*")
    assert project.reports("forget", "2")[0]["remaining"] == []
    assert "embargoed" not in in_receipts(project)


@pytest.mark.parametrize("base_is_pushed", [False, True])
def test_a_run_without_the_fix_travels_only_with_its_commit(project, tmp_path, base_is_pushed):
    remote = Sandbox.init(tmp_path / "remote", "--bare")
    project.commit("Break it", BROKEN)
    base = project.git("rev-parse", "HEAD^{tree}")
    project.stage({"app.py": "LIMIT = 2\n", "tests/test_more.py": suite(two="app.LIMIT == 2")})
    project.test(options=["--prove"])
    project.git("commit", "-qm", "Mend it", *["--amend"] * (not base_is_pushed))
    project.git("push", "-q", str(remote.path), "main")
    assert project.reports("push", str(remote.path))[0]["receipts"] == 1
    assert (base in in_receipts(remote)) == base_is_pushed


@pytest.mark.parametrize("packed", [False, True])
def test_a_forgotten_receipt_is_gone_and_does_not_come_back(project, remotes, packed):
    project.test("python", "-m", "unittest", "tests.test_limit")
    project.reports("push", "private")
    assert project.rule(commit="HEAD") == "run-failed"
    project.reports("log")
    project.reports("index")
    unreachable = project.git("hash-object", "-w", "--stdin", stdin="the user's own lost work")
    if packed:
        project.git("gc", "-q")

    assert project.reports("forget", "2")[0]["remaining"] == []
    for command in ("verify",), ("fetch", "private"), ("push", "private"):
        project.reports(*command)
        assert "embargoed" not in in_receipts(project) + in_files(project.path / ".git/truth")
        assert len(project.receipts()) == 2 and "test_limit" in in_receipts(project)
    project.git("push", "-q", "public", "main")
    assert project.reports("push", "public")[0]["receipts"] == 2
    assert "embargoed" not in in_receipts(remotes[0])
    project.git("cat-file", "-e", unreachable)
    project.git("fsck", "--full")
    project.git("gc", "-q")


def test_forget_names_the_copies_that_it_leaves(project, remotes):
    project.git("update-ref", "refs/backup", "refs/truth/receipts")
    assert "another ref uses it" in project.truth("forget", "2").stdout
    project.git("fsck", "--full")
    for _ in range(2):
        project.truth("check", "-m", "Tidy app.py")
    newest, older = project.reports("ledger", "-n", "2")
    said = project.truth("forget", older["id"]).stdout
    assert f"git truth forget {newest['id']}" in said and "remotes" in said


def test_a_receipt_that_waits_for_the_ledger_can_be_forgotten(project):
    project.write({".git/truth/ledger.db": "not a database, though long enough to be taken for one\n" * 9})
    project.test()
    [receipt] = project.receipts()
    assert project.reports("forget", receipt["id"])[0]["id"] == receipt["id"]
    assert not list((project.path / ".git/truth/waiting").iterdir())
