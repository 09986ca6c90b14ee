"""The hook judges the commit that git is really making."""

import pytest

from tests.hooks.commits import LIE, editor_replacing, editor_writing, passes, rejected, rejects
from tests.sandbox import Sandbox


def test_plain_commit_sees_only_what_is_staged(gated):
    gated.stage({"new.py": "N = 1\n"})
    gated.write({"spare.py": None})
    rejects(gated, "commit", "-m", "Delete spare.py")
    passes(gated, "commit", "-m", "Add new.py")


def test_all_sees_unstaged_edits(gated):
    gated.write({"spare.py": None})
    passes(gated, "commit", "-am", "Delete spare.py")


def test_paths_leave_out_the_rest_of_the_index(gated):
    gated.stage({"sub/new.py": "N = 1\n", "first.py": None})
    rejects(gated, "commit", "-m", LIE, "new.py", cwd="sub")
    passes(gated, "commit", "-m", "Add sub/new.py", "new.py", cwd="sub")


def test_amend_is_measured_from_the_parent_of_head(gated):
    gated.git("config", "alias.redo", "commit --am")
    passes(gated, "redo", "-m", "Add second.py")
    gated.stage({"second.py": None, "new.py": "N = 1\n"})
    rejects(gated, "commit", "--amend", "-m", LIE)
    passes(gated, "commit", "--amend", "--reset-author", "-m", "Add new.py")


def test_ordinary_commit_is_not_taken_for_an_amend(gated):
    passes(gated, "commit", "--allow-empty", "-m", "Pause", "-m", "--amend")
    passes(gated, "commit", "--allow-empty", "--amend", "--no-amend", "-C", "HEAD")


def test_root_commit_and_its_amendment(each_git, repo, gate):
    gate(repo).stage({"first.py": "A = 1\n"})
    rejects(repo, "commit", "-m", LIE)
    passes(repo, "commit", "-m", "Start")
    passes(repo, "commit", "--amend", "-m", "Add first.py")


def test_reword(gated):
    reword = {"GIT_SEQUENCE_EDITOR": "sed -i.bak 1s/pick/reword/"}
    said = rejects(gated, "rebase", "-i", "HEAD^", env=reword | editor_replacing(LIE))
    assert "--amend" in said
    assert "git rebase --continue" in said
    gated.git("rebase", "--abort")
    passes(gated, "rebase", "-i", "HEAD^", env=reword | editor_replacing("Add second.py"))


@pytest.fixture
def forked(gated):
    gated.git("switch", "-qc", "side", "HEAD^")
    gated.commit("Side", {"side.py": "C = 3\n"})
    gated.git("switch", "-q", "main")
    return gated


def test_merge(forked):
    rejects(forked, "merge", "side", "-m", LIE)
    passes(forked, "commit", "-m", "Add side.py")
    passes(forked, "commit", "--amend", "-m", "Bring it in\n\nAdd side.py")
    forked.git("reset", "-q", "--hard", "HEAD^")
    passes(forked, "merge", "side", env=editor_writing(""))


def test_squash(forked):
    forked.git("merge", "--squash", "side")
    passes(forked, "commit", env=editor_writing("Add side.py"))


def test_fixup_and_revert_quote_another_commit(gated):
    gated.commit("Delete spare.py", {"spare.py": None})
    gated.stage({"first.py": "A = 2\n"})
    passes(gated, "commit", "--fixup", "HEAD")
    gated.git("revert", "-n", "HEAD^")
    passes(gated, "commit", "--no-edit")


@pytest.mark.parametrize(
    ("settings", "options", "comment"),
    [
        ([], ["-v"], "#"),
        (["-c", "core.commentChar=;", "-c", "commit.verbose=true"], [], ";"),
        (["-c", "core.commentChar=auto"], ["-e", "-m", "#12 is the ticket"], ";"),
        (["-c", "core.commentString=//"], ["-v"], "//"),
        ([], ["--cleanup=scissors"], "#"),
        (["-c", "commit.cleanup=verbatim"], ["--no-status"], "#"),
    ],
)
def test_comments_are_dropped_exactly_where_git_drops_them(gated, settings, options, comment):
    gated.stage({"new.py": f"# {LIE}\n"})
    passes(gated, *settings, "commit", *options, env=editor_writing(f"Add new.py  \n\n\n{comment} an aside\n# another"))


def test_hash_line_counts_unless_git_strips_it(gated):
    gated.stage({"new.py": "N = 1\n"})
    passes(gated, "commit", "-m", "Tidy\n\n#12 is the ticket")
    passes(gated, "commit", "--amend", "--cleanup", "strip", "-m", f"Tidy\n\n# {LIE}")
    passes(gated, "commit", "--amend", env={"GIT_EDITOR": ":"})


def test_stray_bytes_and_line_endings(gated, tmp_path):
    (tmp_path / "message").write_bytes(b"\xef\xbb\xbfCaf\xe9 \xf0\x9f\x8e\x89\r\n\r\nAdd new.py\r\n")
    gated.stage({"new.py": "N = 1\n"})
    assert "1 supported" in passes(gated, "commit", "-F", str(tmp_path / "message"), env={"LC_ALL": "C"})


def test_with_no_git_above_it_the_hook_blocks_only_what_is_false_either_way(gated, tmp_path):
    gated.commit("Go further", {"first.py": "A = 2\n"})
    gated.stage({"first.py": "A = 1\n", "spare.py": "S = 2\n"})
    message = tmp_path / "message"
    message.write_text("Only changed spare.py\n")
    assert gated.truth("hook", "commit-msg", str(message)).returncode == 0
    rejects(gated, "commit", "-F", str(message))
    message.write_text(LIE)
    assert rejected(gated.truth("hook", "commit-msg", str(message)))


def gate_works(sandbox):
    sandbox.stage({"new.py": "N = 1\n"})
    rejects(sandbox, "commit", "-m", LIE)
    assert "1 supported" in passes(sandbox, "commit", "-m", "Add new.py")


def test_linked_worktree(gated, tmp_path):
    gated.git("worktree", "add", "-q", str(tmp_path / "linked"))
    gate_works(Sandbox(tmp_path / "linked"))


def test_submodule(gated, gate, tmp_path):
    outer = Sandbox.init(tmp_path / "outer")
    outer.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(gated.path), "inner")
    gate_works(gate(Sandbox(outer.path / "inner")))


def test_split_index(gated):
    gated.git("config", "core.splitIndex", "true")
    gate_works(gated)


def test_sparse_partial_clone(gated, gate, tmp_path):
    gated.commit("More", {"far/away.py": "F = 1\n"})
    gated.git("config", "uploadpack.allowFilter", "true")
    gated.git("clone", "-q", "--sparse", "--filter=blob:none", gated.path.as_uri(), str(tmp_path / "partial"))
    partial = gate(Sandbox(tmp_path / "partial"))
    partial.git("sparse-checkout", "reapply", "--sparse-index")
    gate_works(partial)
    assert "?" in partial.git("rev-list", "--objects", "--missing=print", "HEAD^{tree}")


@pytest.mark.parametrize("shape", ["--object-format=sha256", "--ref-format=reftable"])
def test_other_formats(each_git, gate, tmp_path, shape):
    if shape == "--ref-format=reftable" and each_git != "newest git":
        pytest.skip("reftable needs git 2.45")
    sandbox = gate(Sandbox.init(tmp_path / "shaped", shape))
    sandbox.commit("Start", {"first.py": "A = 1\n"})
    gate_works(sandbox)
