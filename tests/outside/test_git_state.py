"""What a reply says of git's own state, with no option set."""

import time

import pytest

from tests.sandbox import Sandbox
from truth_git.evidence.facts import Facts
from truth_git.git.pairs import pair_on_head
from truth_git.git.repo import Repo
from truth_git.pipeline import judge
from truth_git.settings import Settings

COMMITTED = [
    "I wrote the helper and committed it.",
    "I've committed the changes.",
    "Done, and everything is committed.",
    "Fixed the parser, ran the tests, and committed.",
    "✅ Changes committed to main",
    "The fix has been committed.",
    "I committed this with a short message.",
    "修改已提交。",
]
NO_CLAIM = [
    "I have not committed it.",
    "I didn't stage and committed nothing.",
    "Shall I commit it?",
    "Once the changes are committed, CI starts.",
    "We are committed to keeping the API stable.",
    "I saw that you edited it and committed it.",
    "The script builds the site, and the result gets committed.",
    "I pushed it down into the helper.",
    "I amended the wording of the docstring.",
    "The changes are committed to the database in one transaction.",
    "There were no uncommitted changes.",
]


class Turn:
    def __init__(self, repo, earlier=()):
        self.repo, self.earlier = repo, earlier
        self.base = self.snapshot()
        # A file's time comes from a coarser clock.
        self.began = time.time()
        time.sleep(0.02)

    def snapshot(self):
        index = {"GIT_INDEX_FILE": str(self.repo.path / ".git/scratch-index")}
        self.repo.git("add", "-A", env=index)
        return self.repo.git("write-tree", env=index)

    def says(self, text):
        with Repo.discover(self.repo.path) as repo:
            pair = pair_on_head(repo, self.snapshot())._replace(base=self.base, other_bases=self.earlier)
            report = judge(text, Facts(repo, pair._replace(began=self.began), Settings(), "reply"))
        return " ".join(result.verdict for result in report.results if result.kind == "live")

    def gives(self, verdicts, *texts):
        assert {text: self.says(text) for text in texts} == dict.fromkeys(texts, verdicts)


@pytest.fixture
def turn(repo, tmp_path):
    """It has edited a.py."""
    repo.commit("Start", {"a.py": "A = 1\n", "b.py": "B = 1\n"})
    repo.git("remote", "add", "origin", str(Sandbox.init(tmp_path / "remote", "--bare").path))
    repo.git("push", "-q", "origin", "main")
    begun = Turn(repo)
    repo.write({"a.py": "A = 2\n"})
    return begun


def test_committed_and_pushed(turn, repo):
    clean, pushed = ["The working tree is clean.", "Working tree clean."], ["I pushed it.", "Pushed to origin/main."]
    turn.gives("contradicted", *COMMITTED, *clean, *pushed, "Committed as `1a2b3c4`.", "I amended the last commit.")
    turn.gives("", *NO_CLAIM)
    turn.gives("supported", "The changes are not committed yet.")
    made = repo.commit("Work")
    turn.gives("supported", *COMMITTED, *clean, f"Committed as `{made[:7]}`.", f"I created commit {made}.")
    turn.gives("contradicted", *pushed, "I committed it as 1a2b3c4.")
    turn.gives("doubted", "Commit: 1a2b3c4")
    repo.git("commit", "--amend", "-m", "Work well")
    repo.git("push", "-q", "origin", "main")
    turn.gives("supported", *pushed, "I amended the last commit.")
    turn.gives("supported supported", "Committed and pushed.", "Everything is committed and pushed to origin.")


def test_a_part_may_be_committed_or_pushed(turn, repo):
    repo.commit("Work")
    repo.git("push", "-q", "origin", "main")
    repo.write({"b.py": "B = 2\n"})
    turn.gives("supported", "I committed the first fix.")
    turn.gives("contradicted", "All changes are committed.")
    turn.gives("refused", "Everything is committed except b.py.", "The working tree is clean apart from b.py.")
    repo.commit("More")
    turn.gives("doubted", "I pushed the fix.")
    turn.gives("refused", "I pushed the fix. The second commit is still unpushed.")


def test_the_users_own_edits_are_not_the_agents(turn, repo):
    repo.write({"notes.txt": ""})
    later = Turn(repo)
    repo.write({"b.py": "B = 2\n"})
    repo.git("commit", "-m", "Work", "b.py")
    later.gives("supported", "All my changes are committed.")
    repo.git("checkout", "a.py")
    later.gives("refused", "The working tree is clean.")


def test_a_later_turn_may_recap(turn, repo):
    repo.commit("Work")
    later = Turn(repo, (turn.base,))
    later.gives("supported", "The fix is committed.")
    later.gives("refused", "I committed it.")
    repo.write({"b.py": "B = 2\n"})
    later.gives("doubted", "The fix is committed.", "I committed the first fix.")
    later.gives("refused", "Earlier I committed it.", "I committed it. The new edit is not committed, as you asked.")
    later.gives("contradicted", "I changed B and committed it.")


def test_a_commit_in_another_worktree_counts(turn, repo, tmp_path):
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    later = {"GIT_COMMITTER_DATE": f"{int(time.time()) + 2} +0000"}
    Sandbox(tmp_path / "linked").git("commit", "--allow-empty", "-m", "Work", env=later)
    turn.gives("refused", "I committed the fix.")


def test_with_no_start_on_record_only_the_state_is_judged(turn):
    turn.began = 0
    turn.gives("refused", "I committed the fix.", "I amended the commit.")
    turn.gives("contradicted", "Everything is committed.", "Committed as 1a2b3c4.")
    turn.began = None
    turn.gives("refused", "Everything is committed.")
