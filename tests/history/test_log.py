import contextlib
import os
import subprocess
import sys

import pytest

from tests.history.stories import FALSE, FILES, TRUE, reviewed, start, verdicts
from tests.sandbox import Sandbox
from truth_git.git.repo import Repo
from truth_git.history import cache, workers
from truth_git.history.examiner import was_not_checked
from truth_git.ledger import append
from truth_git.settings import Settings, load_settings


def on_a_terminal(repo, *command, env):
    ours, theirs = os.openpty()
    with subprocess.Popen(command, cwd=repo.path, stdout=theirs, stderr=theirs, env={**os.environ, **env}):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_one_line_a_commit_with_details_for_what_is_wrong(repo):
    start(repo)
    lie = repo.commit(FALSE, FILES)
    repo.commit("Add other.py\n\n\x1b]0;title\x07", {"other.py": "y = 2\n"})
    repo.commit("Tidy \x1b[2J up")
    done = repo.truth("log")
    lines = done.stdout.splitlines()
    assert done.returncode == 0
    assert "\x1b" not in done.stdout
    assert lines[1].endswith("Add other.py  [1 supported; 1 of 1 statement checked]")
    assert lines[2].startswith(f"{lie[:10]} unchecked")
    assert lines[3].startswith("    contradicted:")
    assert lines[-1] == "4 commits, 2 claims: 1 contradicted, 1 supported"
    assert [report["commit"] for report in repo.reports("log", "--contradicted")] == [lie]
    assert [repo.truth("log", "--check", *args).returncode for args in ([], ["-2"])] == [1, 0]
    shown = repo.truth("show", lie)
    assert (shown.returncode, "^^^" in shown.stdout) == (1, True)


def test_commits_are_chosen_as_rev_list_chooses_them(repo):
    first = start(repo)
    second = repo.commit("Second", {"sub/gone": "1\n"})
    third = repo.commit("Third", {"sub/gone": None, "sub/kept": "2\n"})
    for args, cwd, expected in [
        (["-n", "1"], ".", [third]),
        (["--no-walk=unsorted", first, third], ".", [first, third]),
        (["--reverse", f"{first}.."], ".", [second, third]),
        (["--", "gone"], "sub", [third, second]),
        (["--author", "Nobody"], ".", []),
    ]:
        assert [report["commit"] for report in repo.reports("log", *args, cwd=cwd)] == expected


@pytest.mark.parametrize("args", [["log", "nowhere"], ["log", "--nonsense"], ["log", "--pretty"], ["show", "nowhere"]])
def test_bad_arguments_give_one_line(repo, args):
    start(repo)
    done = repo.truth(*args)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_a_bare_repository_with_borrowed_objects_and_no_head(repo, tmp_path):
    start(repo)
    message = f"Résumé 😀\r\n\r\n{TRUE}\r\n"
    commit = repo.commit(message, FILES)
    bare = Sandbox.init(tmp_path / "bare", "--bare")
    bare.write({"objects/info/alternates": f"{repo.path}/.git/objects\n"})
    for _ in ("cold", "warm"):
        [result] = bare.reports("log", "--no-walk", commit)[0]["results"]
        assert result["text"] == message[result["start"] : result["end"]]
        assert result["verdict"] == "supported"


def test_a_commit_that_cannot_be_read_is_reported_and_does_not_pass(repo, tmp_path):
    start(repo)
    repo.commit(TRUE, FILES)
    repo.commit("Add other.py", {"other.py": "y = 2\n"})
    repo.git("clone", "-q", "--depth=2", repo.path.as_uri(), str(tmp_path / "shallow"))
    shallow = Sandbox(tmp_path / "shallow")
    newest, cut = shallow.reports("log")
    assert verdicts(newest) == ["supported"]
    assert "shallow" in cut["notices"][0]["reason"]
    assert shallow.truth("log", "--check").returncode == 2
    shallow.git("fetch", "-q", "--unshallow")
    assert verdicts(shallow.reports("log")[1]) == ["supported"]


def test_a_lost_commit_or_tree_costs_only_itself(repo):
    start(repo)
    lost = repo.commit("Lost")
    repo.commit("Between")
    treeless = repo.commit("Add sub/a.py", {"sub/a.py": "a = 1\n"})
    repo.commit("Drop the folder", {"sub/a.py": None})
    repo.commit(TRUE, FILES)
    repo.git("commit-graph", "write", "--reachable")
    for name in (lost, repo.git("rev-parse", f"{treeless}:sub")):
        repo.write({f".git/objects/{name[:2]}/{name[2:]}": None})
    reports = reviewed(repo)
    assert len(reports) == 6
    assert reports[0].having("supported")
    assert {lost, treeless} <= {report.commit for report in reports if was_not_checked(report)}


def test_the_gate_says_what_the_hook_saw(repo):
    start(repo)
    repo.truth("install")
    repo.stage(FILES)
    repo.git("commit", "-qv", "--edit", "-m", f"{TRUE}  \n\n\n# A comment", env={"GIT_EDITOR": "true"})
    repo.stage({"b.py": "b = 1\n"})
    assert repo.run("git", "commit", "-m", "Delete b.py").returncode
    repo.commit("Delete b.py")
    repo.stage({"c.py": "c = 1\n"})
    repo.git("commit", "-qm", "Delete c.py\n\nTruth-Override: it is a joke")
    repo.git("commit", "-q", "--allow-empty", "-m", "Seen")
    repo.git("commit", "-q", "--allow-empty", "--amend", "--no-verify", "-m", "Reworded")
    reports = repo.reports("log")
    assert [report["gate"] for report in reports] == ["unchecked", "overridden", "bypassed", "checked", "unchecked"]
    assert reports[1]["override"] == "it is a joke"
    assert reports[2]["hook"]["results"][0]["verdict"] == "contradicted"
    assert "Hook:   rejected" in repo.truth("show", "HEAD~2").stdout


def test_a_broken_ledger_or_cache_changes_no_verdict(repo):
    start(repo)
    repo.commit(FALSE, FILES)
    repo.write({".git/truth/ledger.db": "rubbish" * 100, ".git/truth/cache.db": "rubbish" * 100})
    done = repo.truth("log", "--check")
    assert (done.returncode, done.stderr.count("corrupt")) == (1, 1)
    assert (repo.path / ".git/truth/ledger.db").read_text() == "rubbish" * 100


def test_the_cache_is_used_until_something_that_matters_changes(repo, monkeypatch):
    start(repo)
    repo.commit(f"{TRUE}\n\nAll tests pass.", FILES)

    def from_cache(*settings, **options):
        """Whether each of the two reports, newest first, came from the cache."""
        hits, get = [], cache.Cache.get
        with monkeypatch.context() as patch:
            patch.setattr(cache.Cache, "get", lambda *given: hits.append(get(*given)) or hits[-1])
            reviewed(repo, *settings, **options)
        return list(map(bool, hits))

    reviewed(repo)
    assert from_cache() == [True, True]
    assert from_cache(refresh=True) == [False, False]
    with Repo.discover(repo.path) as opened:
        append(opened, "forget", {}, subject="a receipt")
    assert from_cache() == [False, True]
    repo.git("notes", "add", "-m", "A remark", "HEAD^")
    assert from_cache() == [True, False]
    monkeypatch.setattr(cache, "rules_digest", lambda: "other rules")
    assert from_cache() == [False, False]
    assert from_cache(Settings(require_receipts=True)) == [False, False]


def test_a_later_receipt_or_fetch_changes_a_cached_verdict(repo, tmp_path):
    other = Sandbox.init(tmp_path / "other")
    elsewhere = other.commit("Elsewhere")
    repo.commit(f"Follow-up to {elsewhere}")
    repo.commit("Tests pass", {"app.py": "x = 1\n"})
    repo.git("config", "truth.commands.test", "true")

    def outcomes():
        return [result.verdict for report in reviewed(repo, load_settings(opened)) for result in report.results]

    with Repo.discover(repo.path) as opened:
        assert outcomes() == ["refused", "refused"]
        repo.truth("run", "--", "true")
        assert outcomes() == ["supported", "refused"]
        repo.git("fetch", "-q", str(other.path))
        assert outcomes() == ["supported", "supported"]


def test_a_secret_stays_out_of_the_cache(repo):
    start(repo)
    name = "ghp_" + "a1" * 18
    repo.commit(f"Add {name}.py", {f"{name}.py": "x = 2\n"})
    assert all(name in reviewed(repo)[0].results[0].text for _ in ("cold", "warm"))
    assert name.encode() not in (repo.path / ".git/truth/cache.db").read_bytes()


def test_workers_give_the_same_reports_in_the_same_order(repo, monkeypatch):
    for number in range(12):
        repo.commit(f"{'Delete' if number % 3 else 'Add'} `f{number}()`", {f"m{number}.py": f"def f{number}(): ...\n"})
    repo.write({"signal.py": "raise SystemExit('the project was imported')\n"})
    monkeypatch.chdir(repo.path)
    monkeypatch.setenv("PYTHONSAFEPATH", "")
    alone = reviewed(repo, jobs=1)
    monkeypatch.setattr(workers, "_WORTH_SECONDS", 0)
    assert reviewed(repo, jobs=2, refresh=True) == alone


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_the_pager_and_colour_or_a_progress_bar(repo):
    start(repo)
    repo.commit(FALSE, FILES)
    env = {"GIT_PAGER": "sed s/^/paged:/", "TERM": "xterm"}
    assert "paged:    \x1b[1;31mcontradicted" in on_a_terminal(repo, "git", "truth", "log", env=env)
    assert "paged:" not in on_a_terminal(repo, "git", "--no-pager", "truth", "log", env=env)
    assert on_a_terminal(repo, "git", "truth", "log", env={"GIT_PAGER": "true"}) == ""
    impatient = "from truth_git.cli import main, revisions; revisions.Progress.QUIET_SECONDS = 0; main.run()"
    shown = on_a_terminal(repo, sys.executable, "-c", impatient, "log", "--contradicted", env=env)
    assert "] 1/2\r\x1b[K" in shown


def test_a_report_that_rests_on_a_timeout_is_not_cached(repo, monkeypatch):
    start(repo)
    repo.commit("Add `settle_invoice()`", FILES)
    with monkeypatch.context() as hurried:
        hurried.setattr("truth_git.evidence.change.SEARCH_SECONDS", 1e-6)
        cut_short = reviewed(repo)
    assert cut_short != reviewed(repo) == reviewed(repo, refresh=True)


def test_a_receipt_that_waits_beside_the_ledger_changes_a_cached_verdict(repo):
    repo.commit("Tests pass", {"app.py": "x = 1\n"})
    repo.git("config", "truth.commands.test", "true")
    repo.write({".git/truth/ledger.db": "not a database " * 100})
    assert verdicts(repo.reports("log")[0]) == ["refused"]
    assert "waits" in repo.truth("run", "--", "true").stderr
    assert verdicts(repo.reports("log")[0]) == ["supported"]
