from truth_git.git.pairs import commit_pair
from truth_git.git.repo import Repo


def entries_of(sandbox):
    with Repo.discover(sandbox.path) as opened:
        pair = commit_pair(opened, "HEAD")
        return {entry.new_path or entry.old_path: entry for entry in opened.diffs.between(pair.base, pair.tree)}


def test_a_root_commit_adds_every_file(repo):
    repo.commit("start", {"a b.txt": "#end of diff\n", "empty": "", "image": b"\0\1"})
    entries = entries_of(repo)
    assert entries["a b.txt"].patch.strip() == b"@@ -0,0 +1 @@\n+#end of diff"
    assert entries["empty"].patch == b""
    assert entries["image"].patch is None


def test_moves_and_deletions(repo):
    repo.commit("start", {"old.py": "x = 1\n", "gone.py": "y = 2\n"})
    repo.commit("next", {"old.py": None, "new.py": "x = 1\n", "gone.py": None})
    assert [entry[:2] for entry in entries_of(repo).values()] == [("gone.py", None), ("old.py", "new.py")]


def test_a_missing_blob_costs_only_its_own_hunks(repo):
    repo.commit("start", {"big": "one\n", "small": "two\n"})
    blob = repo.git("rev-parse", "HEAD:big")
    repo.commit("next", {"big": "three\n", "small": "four\n"})
    repo.write({f".git/objects/{blob[:2]}/{blob[2:]}": None})
    entries = entries_of(repo)
    assert entries["big"].patch is None
    assert b"+four" in entries["small"].patch


def test_a_diff_that_was_begun_is_not_taken_for_another(repo):
    repo.commit("start", {"first": "one\n"})
    repo.commit("next", {"second": "two\n"})
    with Repo.discover(repo.path) as opened:
        begun, other = commit_pair(opened, "HEAD"), commit_pair(opened, "HEAD^")
        for asked, path in ((begun, "second"), (other, "first")):
            opened.diffs.begin(begun.base, begun.tree)
            assert [entry.new_path for entry in opened.diffs.between(asked.base, asked.tree)] == [path]
