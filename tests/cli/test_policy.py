"""A team's policy in truth.toml."""

import pytest

from tests.hooks.commits import LIE, rejected
from truth_git.policy import blocks, objections
from truth_git.render.terminal import render_report, render_result
from truth_git.report import Notice, Report
from truth_git.settings import COMMAND_KINDS, Settings

WAIVED = f"{LIE}\n\nTruth-Override: it goes in the next commit"
PORT = "The server is listening on port 8080."


@pytest.fixture
def team(repo, monkeypatch):
    """Commits a truth.toml, installs the hooks and stages a change to code."""

    def start(policy):
        repo.commit("Start", {"truth.toml": policy, "first.py": "A = 1\n"})
        assert repo.truth("install").returncode == 0
        repo.stage({"new.py": "N = 1\n"})
        return repo

    return start


def commit(repo, message, **options):
    return repo.run("git", "commit", "-m", message, **options)


@pytest.mark.parametrize(("level", "status", "is_shown"), [("block", 1, True), ("warn", 0, True), ("off", 0, False)])
def test_a_level_holds_at_every_door(team, level, status, is_shown):
    repo = team("")
    [rule] = [each["rule"] for each in repo.reports("check", "-m", LIE)[0]["results"]]
    assert repo.truth("config", "--team", f"rules.{rule}", level).returncode == 0
    repo.git("commit", "-m", "Set a policy", "truth.toml")
    assert repo.truth("config", f"rules.{rule}").stdout == f"{level}\n"
    assert repo.truth("check", "--fail-on", "doubted", "-m", LIE).returncode == is_shown
    answers = [repo.truth("check", "-m", LIE), commit(repo, LIE)]
    if status:
        repo.commit(LIE)
    for done in (*answers, repo.truth("log", "--check", "-n1")):
        assert (done.returncode, "contradicted:" in done.stdout + done.stderr) == (status, is_shown)


def test_a_refusal_can_block(team):
    repo = team('rules.live-needed = "block"\n')
    assert rejected(commit(repo, f"Add new.py\n\n{PORT}"))
    assert commit(repo, "Add new.py").returncode == 0


def test_a_notice_can_block_and_is_shown_once():
    report = Report(None, None, notices=(Notice("left-out", "a.py is not accounted for"),))
    strict = Settings(rules=(("left-out", "block"),))
    assert (blocks(report, Settings()), blocks(report, strict)) == (False, True)
    [objection] = objections(report, strict)
    assert render_result(objection) == "notice: a.py is not accounted for [left-out]"
    assert render_report(report, results=[objection]).count("a.py") == 1


def test_a_misspelt_rule_or_level_is_named(team):
    repo = team("")
    assert "did you mean live-needed?" in repo.truth("config", "rules.live-neded", "off").stderr
    assert "must be block or warn or off" in repo.truth("config", "rules.live-needed", "error").stderr
    assert "must be a list of test, lint" in repo.truth("config", "require-passing", "tests").stderr
    repo.stage({"truth.toml": '[rules]\nlive-neded = "off"\n'})
    assert "there is no rule live-neded" in commit(repo, "Set a policy").stderr
    assert "there is no rule live-neded" in repo.truth("doctor").stdout


def test_code_needs_a_passing_run_whatever_the_message_says(team):
    repo = team('require-passing = "test"\ncommands.test = "grep -q 2 new.py"\n')
    assert rejected(commit(repo, "Go on"))
    repo.truth("run", "--", "grep", "-q", "2", "new.py")
    assert rejected(commit(repo, "Go on"))
    repo.stage({"new.py": "N = 2\n"})
    repo.truth("run", "--", "grep", "-q", "2", "new.py")
    assert commit(repo, "Go on").returncode == 0
    assert repo.truth("check", "--range", "HEAD^..HEAD", "-m", "Go on").returncode == 0
    repo.stage({"README.md": "Prose needs no run.\n"})
    assert commit(repo, "Explain").returncode == 0
    repo.commit("Go past the hook", {"new.py": "N = 3\n"})
    assert repo.truth("check", "--range", "HEAD^..HEAD", "-m", "Go on").returncode == 1


def test_each_kind_of_run_can_be_required_and_met(team):
    commands = "".join(f'commands.{kind} = "true {kind}"\n' for kind in COMMAND_KINDS)
    repo = team(f"require-passing = {list(COMMAND_KINDS)}\n{commands}")
    for done, kind in enumerate(COMMAND_KINDS, 1):
        repo.truth("run", "--", "true", kind)
        verdicts = [each["verdict"] for each in repo.reports("check", "-m", "Go on")[0]["results"]]
        assert verdicts == ["supported"] * done + ["refused"] * (len(COMMAND_KINDS) - done)


@pytest.mark.parametrize(("allowed", "status"), [("true", 0), ("false", 1)])
def test_an_authors_trailer_passes_the_hook_but_may_not_pass_ci(team, allowed, status):
    repo = team(f"allow-overrides = {allowed}\n")
    assert commit(repo, WAIVED).returncode == 0
    for command in (("log", "--check", "-n1"), ("check", "--range", "HEAD^..HEAD", "-m", WAIVED)):
        done = repo.truth(*command)
        assert (done.returncode, "only a maintainer" in done.stdout) == (status, bool(status))
    repo.truth("override", "HEAD", "--reason", "agreed in review")
    assert repo.truth("log", "--check", "-n1").returncode == 0


def test_an_agent_is_not_shown_the_override(team, tmp_path):
    repo = team("")
    repo.git("init", "-q", "--bare", str(tmp_path / "remote"))
    assert "Truth-Override" in commit(repo, LIE).stderr
    agent = {"CLAUDECODE": "1"}
    answers = [commit(repo, LIE, env=agent)]
    repo.commit(LIE)
    for done in (*answers, repo.run("git", "push", str(tmp_path / "remote"), "main", env=agent)):
        assert (done.returncode, "override" in done.stderr.lower(), "tell the user" in done.stderr) == (1, False, True)


def test_a_branch_cannot_loosen_its_own_gate(team):
    repo = team("allow-overrides = false\n")
    repo.commit(WAIVED, {"truth.toml": ""})
    for commits in (["HEAD^.."], ["HEAD^...HEAD"], ["HEAD", "^HEAD^"]):
        assert repo.truth("log", "--check", *commits).returncode == 1
