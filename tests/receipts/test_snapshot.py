import os
import time

import pytest

from tests.sandbox import Sandbox
from truth_git.git import stores
from truth_git.git.repo import Repo
from truth_git.git.snapshot import fingerprint, paths_between, touched_since, worktree_pair

FILES = {"a.py": "a = 1\n", "lib/b.py": "b = 1\n", "gone.py": "", "swap": "file\n", ".gitignore": "*.tmp\n"}


def opened(sandbox):
    return Repo.discover(sandbox.path)


def git_files(sandbox):
    found = (sandbox.path / ".git").rglob("*")
    return {path: path.read_bytes() for path in found if path.is_file() and "truth" not in path.parts}


@pytest.mark.parametrize("setup", ["plain", "unborn", "sha256", "split"])
def test_the_fingerprint_is_what_add_would_stage_and_changes_nothing(tmp_path, setup):
    repo = Sandbox.init(tmp_path / 'odd:"name', *["--object-format=sha256"] * (setup == "sha256"))
    repo.write(FILES) if setup == "unborn" else repo.commit("start", FILES)
    if setup == "split":
        repo.git("update-index", "--split-index")
    repo.write({"a.py": "a = 2\n", "gone.py": None, "swap": None, "swap/in": "x", "né w\n.py": "n", "x.tmp": ""})
    (repo.path / "link").symlink_to("a.py")
    before = git_files(repo)
    tree = fingerprint(opened(repo)).tree
    assert git_files(repo) == before
    repo.git("add", "-A")
    assert tree == repo.git("write-tree")


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_is_seen(repo, flag):
    repo.commit("start", FILES)
    repo.git("update-index", flag, "a.py")
    repo.write({"a.py": "a = 22\n"})
    tree = fingerprint(opened(repo)).tree
    assert paths_between(opened(repo), [tree], repo.git("rev-parse", "HEAD^{tree}")) == {tree: {"a.py": "M"}}


def test_a_sparse_checkout_is_its_whole_tree(repo):
    repo.commit("start", FILES)
    repo.git("sparse-checkout", "set", "--sparse-index", "other")
    snapshot = fingerprint(opened(repo))
    assert snapshot.tree == repo.git("rev-parse", "HEAD^{tree}")
    assert touched_since(str(repo.path), snapshot.paths, snapshot.taken) == []


def test_an_edit_inside_a_submodule_is_reported(repo, tmp_path):
    inner = Sandbox.init(tmp_path / "inner")
    inner.commit("start", {"x": "1"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", str(inner.path), "sub")
    repo.commit("start")
    assert fingerprint(opened(repo)).unseen == ()
    repo.write({"sub/x": "22"})
    assert fingerprint(opened(repo)).unseen == ("sub/",)


def test_untracked_content_is_not_copied(repo):
    repo.write({"big.bin": os.urandom(500_000)})
    fingerprint(opened(repo))
    assert sum(path.stat().st_size for path in (repo.path / ".git/truth").rglob("*") if path.is_file()) < 1000


def test_a_lost_tree_costs_only_its_own_answer(repo):
    repo.commit("start", FILES)
    head = repo.git("rev-parse", "HEAD^{tree}")
    repo.write({"lib/b.py": "b = 22\n"})
    broken = fingerprint(opened(repo)).tree
    for path in (repo.path / ".git/truth/objects").glob("*/*"):
        if path.name != broken[2:]:
            path.unlink()
    repo.write({"lib/b.py": FILES["lib/b.py"], "#": ""})
    whole = fingerprint(opened(repo)).tree
    assert paths_between(opened(repo), ["1" * 40, broken, whole, head], head) == {whole: {"#": "D"}, head: {}}


@pytest.mark.parametrize("writable", [True, False])
def test_the_working_tree_can_be_read_as_a_change(repo, writable):
    repo.commit("start", FILES)
    repo.write({"a.py": "a = 22\n", "new.py": "n = 1\n", "huge": b"x" * 3_000_000})
    if not writable:
        repo.write({".git/truth/tmp": "in the way, even for root"})
    reader, pair = worktree_pair(opened(repo))
    with reader:
        patches = {entry.new_path: entry.patch for entry in reader.diffs.between(pair.base, pair.tree)}
    assert b"+a = 22" in patches["a.py"] and b"+n = 1" in patches["new.py"] and patches["huge"] is None
    assert repo.run("git", "cat-file", "-e", pair.tree).returncode != 0


def test_kept_content_expires(repo):
    repo.write({"secret": "old"})
    worktree_pair(opened(repo))[0].close()
    kept = list((repo.path / ".git/truth/scratch").glob("*/*"))
    long_ago = time.time() - stores.EXPIRY_SECONDS - 60
    for path in [*kept, repo.path / ".git/truth/expired"]:
        os.utime(path, (long_ago, long_ago))
    fingerprint(opened(repo))
    assert kept and not any(path.exists() for path in kept)
