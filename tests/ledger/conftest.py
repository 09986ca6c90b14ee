import pytest

from truth_git.git.repo import Repo


@pytest.fixture
def opened(repo):
    with Repo.discover(repo.path) as found:
        yield found
