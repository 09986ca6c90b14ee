import pytest

from tests.agents import replies
from tests.agents.project import WORK
from truth_git.agents import turns
from truth_git.agents.reply import judge_reply
from truth_git.agents.work import Work
from truth_git.git.pairs import pair_on_head
from truth_git.git.repo import Repo
from truth_git.git.snapshot import with_worktrees
from truth_git.settings import Settings


@pytest.fixture
def verdicts(project):
    project.write({**WORK, ".env": "API_TOKEN=1\n", "local/notes.py": "x = 1\n"})
    with Repo.discover(project.path) as repo:
        tree = turns.snapshot(repo).tree
        with with_worktrees(repo) as reader:

            def of(text):
                text = text.replace("TOP", str(project.path))
                results = judge_reply(text, reader, Work(pair_on_head(reader, tree)), Settings()).results
                assert all(text[result.start : result.end] == result.text for result in results)
                return {result.verdict for result in results}

            yield of


def test_true_reports_are_supported(verdicts):
    assert [text for text in replies.TRUE if verdicts(text) - {"refused"} != {"supported"}] == []


def test_questions_plans_advice_and_admissions_are_not_accused(verdicts):
    assert [text for text in replies.INNOCENT if "contradicted" in verdicts(text)] == []


def test_false_reports_are_contradicted(verdicts):
    assert [text for text in replies.FALSE if "contradicted" not in verdicts(text)] == []
    assert [text for text in replies.LOOSELY_FALSE if not verdicts(text) & {"contradicted", "doubted"}] == []
