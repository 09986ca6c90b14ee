"""A small history whose verdicts are beyond doubt."""

import pytest

from truth_git.git.repo import Repo
from truth_git.git.walk import walk
from truth_git.history.review import review
from truth_git.settings import Settings

TRUE = "Add refund.py"
FALSE = "Delete refund.py"
FILES = {"refund.py": "def refund():\n    return 1\n"}


def start(repo):
    return repo.commit("Start", {"app.py": "x = 1\n"})


def verdicts(report, source="message"):
    return [result["verdict"] for result in report["results"] if result["source"] == source]


def reviewed(repo, settings=None, **options):
    """The reports that `log` gives, without starting a process."""
    with Repo.discover(repo.path) as opened:
        reviews = review(opened, walk(opened, ["HEAD"]), settings or Settings(), pytest.fail, **options)
        return [each.report for each in reviews]
