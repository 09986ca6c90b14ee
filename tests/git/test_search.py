import pytest

from truth_git.evidence.change import Change
from truth_git.git import sieve
from truth_git.git.objects import LARGEST_BLOB
from truth_git.git.pairs import commit_pair
from truth_git.git.repo import Repo
from truth_git.git.search import unstaged_file_with, unstaged_paths

NAMES = ("max_age", "--max-age", "MaxAgeDays", "größe", "in_data", "in_binary", "in_big", "late_comer", "$dollar", "no")


def answers(opened, revision, name):
    change = Change(opened, commit_pair(opened, revision))
    return change.search(name), change.gaps


@pytest.mark.parametrize("lacks_a_blob", [False, True])
def test_many_searches_of_a_history_agree_with_single_ones(repo, lacks_a_blob):
    files = {"src/a.py": "MAX_AGE = 1\ngröße = $dollar\n", "src/*.py": "maxAge\n", "b.md": "--max--age-days\n"}
    files |= {"src/rows.csv": "in_data\n", "src/blob": b"\0in_binary", "big.py": "in_big\n" + "\n" * LARGEST_BLOB}
    repo.commit("start", files | {"src/lost.py": "lost\n"})
    repo.commit("next", {"src/a.py": "late_comer = 2\n", "b.md": None})
    if lacks_a_blob:
        blob = repo.git("rev-parse", "HEAD:src/lost.py")
        repo.write({f".git/objects/{blob[:2]}/{blob[2:]}": None})
    with Repo.discover(repo.path) as seasoned:
        for revision, name in [(revision, name) for revision in ("HEAD", "HEAD^", "HEAD") for name in NAMES]:
            with Repo.discover(repo.path) as fresh:
                assert answers(seasoned, revision, name) == answers(fresh, revision, name)
        assert "src/*.py" not in seasoned.sieve.paths_with("HEAD", "late_comer", bool)


def test_an_oversized_file_is_not_read_and_does_not_spoil_the_next(repo):
    repo.commit("start", {"big": "x" * (LARGEST_BLOB + 1), "folder/small": "one\n"})
    with Repo.discover(repo.path) as opened:
        assert [opened.objects.blob(f"HEAD:{path}") for path in ("big", "folder", "folder/small")] == [
            None,
            None,
            b"one\n",
        ]


def test_a_tree_too_large_to_read_at_once_is_learnt_over_several_commits(repo, monkeypatch):
    monkeypatch.setattr(sieve, "_MOST_BYTES", 100)
    repo.commit("start", {f"part{number}.py": f"name_{number} = 1\n" * 20 for number in range(4)})
    trees = [repo.commit("more", {"notes.csv": f"{number}\n"}) for number in range(8)]
    with Repo.discover(repo.path) as opened:
        narrowed = [opened.sieve.paths_with(tree, "name_2", lambda path: path.endswith(".py")) for tree in trees]
    assert narrowed[3:5] == [["part1.py", "part2.py", "part3.py"], ["part2.py", "part3.py"]]
    assert narrowed[-1] == ["part2.py"]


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
