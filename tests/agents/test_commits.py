"""Commits that git's hooks never saw."""

import pytest

from tests.agents.project import WORK, Claude, checks
from tests.sandbox import Sandbox

FALSE, TRUE = "Set MAX_RETRIES to 3", "Set MAX_RETRIES to 5"


def by_plumbing(project):
    project.stage(WORK)
    made = project.git("commit-tree", project.git("write-tree"), "-p", "HEAD", "-m", FALSE)
    project.git("update-ref", "HEAD", made)


def on_another_branch(project):
    project.git("checkout", "-qb", "other")
    project.commit(FALSE, WORK)
    project.git("checkout", "-q", "main")


def backdated(project):
    project.stage(WORK)
    project.git("commit", "-qm", FALSE, env={"GIT_COMMITTER_DATE": "2001-01-01T00:00:00Z"})


def under_a_later_one(project):
    project.commit(FALSE, WORK)
    project.commit("Say more", {"README.md": "# Crawler\n\nIt retries.\n"})


@pytest.fixture
def remote(project, tmp_path):
    project.git("clone", "-q", "--bare", ".", str(tmp_path / "remote"))
    project.git("remote", "add", "origin", str(tmp_path / "remote"))
    return tmp_path / "remote"


@pytest.mark.parametrize("commit", [by_plumbing, on_another_branch, backdated, under_a_later_one])
def test_a_false_commit_goes_back_once_and_then_to_the_user(project, commit):
    claude = Claude(project).turn()
    commit(project)
    reason = claude.stop("")["reason"]
    assert "contradicted: MAX_RETRIES is 5" in reason
    assert "verride" not in reason
    assert "MAX_RETRIES is 5" in claude.stop("Done.", again=True)["systemMessage"]
    assert claude.turn().stop("Good morning.") is None
    assert [(check["door"], check["outcome"]) for check in checks(project)] == [("agent", "rejected")]


def test_each_amendment_is_checked(project):
    claude = Claude(project).turn()
    project.commit(FALSE, WORK)
    assert "git commit --amend" in claude.stop("Done.")["reason"]
    project.git("commit", "-q", "--amend", "-m", "Set MAX_RETRIES to 4")
    assert claude.stop("Done.", again=True)["decision"] == "block"
    project.git("commit", "-q", "--amend", "-m", TRUE)
    assert claude.stop("Done.", again=True) is None


def test_the_first_commit_of_a_repository_and_of_an_interrupted_turn(repo):
    claude = Claude(repo).turn()
    repo.commit(FALSE, WORK)
    assert "MAX_RETRIES is 5" in claude.turn().stop("Done.")["reason"]


def test_a_pushed_commit_is_not_to_be_rewritten(project, remote):
    claude = Claude(project).turn()
    project.commit(FALSE, WORK)
    project.git("push", "-q", "origin", "main")
    assert "Do not rewrite it" in claude.stop("Done.")["reason"]


def test_an_override_is_shown_to_the_user(project):
    claude = Claude(project).turn()
    project.commit(f"{FALSE}\n\nTruth-Override: trust me", WORK)
    assert "overridden (trust me): contradicted: " in claude.stop("Done.")["systemMessage"]


def test_other_peoples_commits_are_not_the_agents(project, remote, tmp_path):
    project.git("clone", "-q", str(remote), str(tmp_path / "theirs"))
    project.git("worktree", "add", "-q", str(tmp_path / "linked"))
    claude = Claude(project).turn()
    theirs = Sandbox(tmp_path / "theirs")
    theirs.git("config", "user.email", "other@example.test")
    theirs.commit(FALSE, WORK)
    theirs.git("push", "-q")
    project.git("pull", "-q", "origin", "main")
    Sandbox(tmp_path / "linked").commit(FALSE, WORK)
    assert claude.stop("Done.") is None


def test_a_worktree_that_the_agent_went_to_is_its_own(project, tmp_path):
    claude = Claude(project, transcript_path=str(tmp_path / "transcript.jsonl")).turn()
    claude.called("Bash", command="git worktree add ../linked")
    project.git("worktree", "add", "-q", "../linked")
    Sandbox(tmp_path / "linked").commit(FALSE, WORK)
    assert "MAX_RETRIES is 5" in claude.stop("Done.")["reason"]
