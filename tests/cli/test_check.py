import os
import subprocess

import pytest

import truth_git
from tests.sandbox import Sandbox
from truth_git.git.repo import Repo
from truth_git.ledger.store import lookup


@pytest.fixture
def project(repo):
    repo.commit("Start", {"first.py": "A = 1\n"})
    repo.stage({"sub/new.py": "N = 1\n"})
    return repo


def verdicts(project, text, **options):
    return {result.verdict for result in truth_git.check(text, project.path, **options).results}


def test_staged_worktree_and_commit(project):
    project.write({"loose.py": "L = 1\n"})
    index = (project.path / ".git/index").read_bytes()
    assert verdicts(project, "Add sub/new.py") == {"supported"}
    assert verdicts(project, "Add loose.py") == {"contradicted"}
    assert verdicts(project, "Add loose.py", worktree=True) == {"supported"}
    assert verdicts(project, "Add first.py", commit="HEAD") == {"supported"}
    assert (project.path / ".git/index").read_bytes() == index
    with Repo.discover(project.path) as opened:
        assert [entry.payload["outcome"] for entry in lookup(opened, "check")] == ["passed"] * 2 + [
            "rejected",
            "passed",
        ]


def test_range_starts_at_the_merge_base_and_takes_its_settings_from_the_base(project, tmp_path):
    project.git("switch", "-qc", "topic")
    project.commit("Loosen", {"truth.toml": "require_receipts = false\n"})
    project.git("switch", "-q", "main")
    project.commit("Tighten", {"truth.toml": "require_receipts = true\n", "later.py": "L = 1\n"})
    project.git("switch", "-q", "topic")
    assert verdicts(project, "Add sub/new.py", range="main") == {"supported"}
    assert "supported" not in verdicts(project, "Delete later.py", range="main..topic")
    project.git("clone", "-q", "--bare", ".", str(tmp_path / "bare"))
    assert Sandbox(tmp_path / "bare").truth("check", "--range", "main...topic", "-m", "All tests pass.").returncode == 1


def test_exit_status(project):
    assert project.truth("check", "-F", "-", stdin="\ufeffAdd sub/new.py\r\n", cwd="sub").stdout.endswith(
        "1 supported; 1 of 1 statement checked\n"
    )
    assert project.truth("check", "-m", "Delete first.py").returncode == 1
    assert project.truth("check", "-m", "Delete first.py", "-m", "Truth-Override: soon").returncode == 0
    assert project.truth("check", "-m", "All tests pass.", "--fail-on", "refused").returncode == 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["-m", "x", "--commit", "nope"], "unknown revision: nope"),
        (["-m", "x", "--range", "HEAD..--all"], "unknown revision: --all"),
        (["-m", "x", "--worktree", "--commit", "HEAD"], "choose one"),
        (["-m", "x", "--source", "gone.csv"], "gone.csv"),
        (["-F", "gone.txt"], "gone.txt"),
        (["-F", "wide.txt"], "UTF-16"),
        (["--nope"], "--nope"),
        ([], "-m TEXT"),
    ],
)
def test_bad_input_gets_one_line(project, args, cause):
    project.write({"wide.txt": "Add x.py".encode("utf-16")})
    done = project.truth("check", *args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_outside_a_repository_only_with_other_evidence(tmp_path):
    with pytest.raises(truth_git.TruthError, match="not a git repository"):
        truth_git.check("Add x.py", tmp_path)
    (tmp_path / "notes.txt").write_text("Nothing much.\n")
    assert truth_git.check("Hello", tmp_path, sources=[tmp_path / "notes.txt"]).tree is None


def test_conflicts_are_named(project):
    project.commit("One", {"first.py": "A = 2\n"})
    project.commit("Two", {"first.py": "A = 3\n"})
    project.run("git", "revert", "HEAD^")
    with pytest.raises(truth_git.TruthError, match="unresolved conflicts"):
        truth_git.check("x", project.path)


def test_git_folder_that_takes_no_writes(project):
    # Root ignores permissions, so put files where git would make folders, and a folder where the ledger goes.
    wanted = [".git/truth/ledger.db/x", *(f".git/objects/{number:02x}" for number in range(256))]
    project.git("repack", "-adq")
    project.write({name: "" for name in wanted if not (project.path / name).exists()})
    with pytest.warns(RuntimeWarning, match="not recorded"):
        assert verdicts(project, "Add sub/new.py") == {"supported"}


def test_colour(project):
    project.git("config", "color.ui", "always")
    assert "\x1b[32m" in project.truth("check", "-m", "Add sub/new.py").stdout
    assert "\x1b" not in project.truth("check", "-m", "Add sub/new.py", env={"NO_COLOR": "1"}).stdout


def test_closed_pipe_is_quiet_and_no_verdict(project):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["git-truth", "check", "-m", "x"], cwd=project.path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_completion_in_bash(project):
    script = 'eval "$(git truth completion bash)"; COMP_WORDS=(git -C . truth check --wor); COMP_CWORD=5; _git_truth'
    assert project.run("bash", "-c", script + '; echo "${COMPREPLY[@]}"').stdout == "--worktree\n"


@pytest.mark.parametrize("commits_since", [0, 3])
def test_a_reply_may_tell_of_work_that_is_committed(repo, commits_since):
    repo.commit("Start", {"app.py": "A = 1\n", "spare.py": "S = 1\n"})
    repo.commit("Work", {"app.py": "A = 2\n", "new.py": "N = 1\n"})
    for _ in range(commits_since):
        repo.commit("More")
    for text, status in (("I created new.py and edited app.py.", 0), ("I deleted spare.py.", 1)):
        assert repo.truth("check", "--worktree", "--genre", "reply", "-m", text).returncode == status
        assert len(truth_git.check(text, repo.path, worktree=True, genre="reply").having("contradicted")) == status


LISTED = "Tidy up\n\n- Add sub/new.py\n- Add loose.py\n\n```\nAdd quoted.py\n```\nAll tests pass.\n"
UNCLEAN = {
    "lone CR": lambda text: text.replace("\n", "\r"),
    "coloured lines": lambda text: "".join(f"\x1b[1;32m{line}\x1b(B\x1b[m\n" for line in text.splitlines()),
    "colour inside a word": lambda text: text.replace(".py", "\x1b[31m\x1b[K.py\x1b[m"),
    "hyperlink": lambda text: text.replace("loose.py", "\x1b]8;;file:///a/b.py\x1b\\loose.py\x1b]8;;\x1b\\"),
}


@pytest.mark.parametrize("spoil", UNCLEAN.values(), ids=UNCLEAN)
def test_lone_carriage_returns_and_colour_codes_change_nothing_but_offsets(project, spoil):
    project.write({"loose.py": "L = 1\n"})
    text = spoil(LISTED)
    clean, spoilt = (project.truth("check", "--genre", "commit", "-m", each) for each in (LISTED, text))
    assert (spoilt.returncode, spoilt.stdout) == (1, clean.stdout) and "1 supported" in clean.stdout
    assert all(text[each.start : each.end] == each.text for each in truth_git.check(text, project.path).results)
    assert project.truth("check", "-m", spoil(LISTED + "\nTruth-Override: on purpose\n")).returncode == 0
