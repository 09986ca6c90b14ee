import pytest

from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.repo import Repo
from truth_git.git.search import unstaged_file_with, unstaged_paths


def test_an_oversized_file_is_not_read_and_does_not_spoil_the_next(repo):
    repo.commit("start", {"big": "x" * (LARGEST_BLOB + 1), "folder/small": "one\n"})
    with Repo.discover(repo.path) as opened:
        assert [opened.objects.blob(f"HEAD:{path}") for path in ("big", "folder", "folder/small")] == [
            None,
            None,
            b"one\n",
        ]


def test_the_users_colours_do_not_get_into_a_path(repo):
    repo.git("config", "color.ui", "always")
    repo.write({"loose.py": "def retry_after(): ...\n"})
    with Repo.discover(repo.path) as opened:
        assert unstaged_file_with(opened, "retry_after", unstaged_paths(opened)) == "loose.py"


@pytest.mark.parametrize("path", ["old.py", "loose.py", "intended.py"])
def test_unstaged_work_is_found_in_any_sort_of_file(repo, path):
    repo.commit("start", {"old.py": "x = 1\n"})
    repo.write({path: "def retry_after(): ...\n"})
    if path == "intended.py":
        repo.git("add", "--intent-to-add", path)
    with Repo.discover(repo.path) as opened:
        found = [unstaged_file_with(opened, word, unstaged_paths(opened)) for word in ("retry_after", "back_off")]
    assert found == [path, None]
