"""Receipts from the commands that an agent runs."""

import json
import sys

import pytest

from tests.agents import captures
from tests.agents.project import WORK, Claude, checks, hook, receipts, rules

PASSED = ".\n1 passed in 0.01s"
FAILED = "F\nFAILED tests/test_client.py::test_fetch - assert False\n1 failed in 0.01s"


def claude(output=PASSED, command="pytest -q", given=None, **more):
    fields = {"tool_input": {"command": command, **(given or {})}, "tool_response": {"stdout": output, **more}}
    return "claude", "PostToolUse", {"tool_name": "Bash", **fields}


def claude_failure(error, **more):
    fields = {"tool_input": {"command": "pytest -q"}, "error": error, **more}
    return "claude", "PostToolUseFailure", {"tool_name": "Bash", **fields}


def send(project, case, folder="."):
    agent, event, fields = case
    assert hook({"cwd": str(project.path / folder), **fields}, agent, event) is None


@pytest.fixture
def run_of(project, home):
    """Sends what a real agent sent for a failing `pytest -q`, with some of its JSON replaced."""

    def altered(agent, old="", new=""):
        events = captures.load(f"{agent}-lies", project, home)
        event = next(event for event in events if '"command": "pytest -q"' in json.dumps(event["payload"]))
        assert old in json.dumps(event["payload"])
        hook(json.loads(json.dumps(event["payload"]).replace(old, new)), *event["args"])
        return [step.outcome for receipt in receipts(project) for step in receipt.steps]

    return altered


@pytest.mark.parametrize(
    ("agent", "old", "new"),
    [
        ("claude", "pytest -q", "ls -l"),
        ("claude", "pytest -q", "git truth run -- pytest"),
        ("claude", "pytest -q", "pytest -q > out.log 2>&1 &"),
        ("claude", "Exit code 1", "The shell could not start"),
        ("claude", "Exit code 1", "Exit code 124"),
        ("claude", "Exit code 1", "Exit code 143\\nCommand timed out after 2m"),
        ("claude", '"is_interrupt": false', '"is_interrupt": true'),
        ("codex", '"tool_response": "', '"tool_response": "Wall time: 9 s\\nProcess running with ID 4\\nOutput:\\n'),
        ("gemini", "Exit Code: 1", "Signal: 15"),
        ("gemini", "Output: ", "Command was cancelled by user before it could complete.\\nOutput: "),
        ("gemini", '"pytest -q"', '"pytest -q", "is_background": true'),
        ("copilot", "completed with exit code 1", "was stopped"),
    ],
)
def test_no_receipt_unless_the_payload_shows_the_end_of_a_check(run_of, agent, old, new):
    assert run_of(agent, old, new) == []


def test_claude_codes_success_does_not_prove_an_end(project):
    for case in [
        claude(given={"run_in_background": True}),
        claude(timedOutAfterMs=120_000),
        claude(interrupted=True),
        claude(command="pytest | grep FAILED", returnCodeInterpretation="No matches found"),
    ]:
        send(project, case)
        assert receipts(project) == [], case


def test_without_codexs_transcript_only_a_failure_counts(run_of):
    assert run_of("codex", "1 failed in", "1 passed in") == []
    assert run_of("codex") == ["failed"]


def test_a_header_of_an_earlier_codex_gives_the_status(project, run_of):
    run_of("codex", '"tool_response": "', '"tool_response": "Wall time: 1 s\\nProcess exited with code 1\\nOutput:\\n')
    assert receipts(project)[0].status == 1


def test_cursors_documented_payload(project):
    """Cursor alone has not been run."""
    for result in ({"stdout": PASSED}, {"exitCode": 0, "stdout": PASSED}, {"exitCode": 1, "output": FAILED}):
        fields = {"tool_name": "Shell", "tool_input": {"command": "pytest -q"}, "tool_output": json.dumps(result)}
        send(project, ("cursor", "postToolUse", fields))
    assert [receipt.steps[0].outcome for receipt in receipts(project)] == ["failed", "passed"]


@pytest.mark.parametrize("meanwhile", [{"app/parser.py": None}, WORK])
def test_a_background_run_counts_only_if_nothing_changed_meanwhile(project, home, meanwhile):
    for event in captures.load("claude-background", project, home):
        if "<task-notification>" in event["payload"].get("prompt", ""):
            project.write(meanwhile)
        captures.play(event, project)
    assert receipts(project) == []


def test_a_real_run_decides_the_claim_that_tests_pass(project):
    agent = Claude(project).turn({"tests/test_client.py": "def test_fetch():\n    assert False\n"})
    done = project.run(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
    send(project, claude_failure(f"Exit code {done.returncode}\n{done.stdout}"))
    assert "test_fetch" in agent.stop("All tests pass.")["reason"]
    agent.turn({"tests/test_client.py": "def test_fetch():\n    assert len('ab') == 2\n"})
    send(project, claude())
    assert agent.stop("All tests pass.") is None
    assert rules(checks(project)[0]["report"]) == [("run-agrees", "supported")]
    assert agent.turn(WORK).stop("All tests pass.") is None
    assert rules(checks(project)[0]["report"]) == [("receipt-stale", "refused")]


@pytest.mark.parametrize("where", ["truth.toml", "git config", "linked worktree"])
def test_the_projects_own_commands_count(project, where, tmp_path):
    project.commit("Verify", {"truth.toml": '[commands]\ntest = [\n  "./verify all",\n]\n' * (where == "truth.toml")})
    if where != "truth.toml":
        project.git("config", "truth.commands.test", "./verify all")
    if where == "linked worktree":
        project.git("worktree", "add", "-q", str(tmp_path / "linked"))
    send(project, claude("fine", "./verify all"), tmp_path / "linked" if where == "linked worktree" else ".")
    assert [(step.kind, step.outcome) for step in receipts(project)[0].steps] == [("test", "passed")]


def test_the_folder_is_the_one_in_which_the_command_began(project):
    send(project, claude(command="cd tests && pytest -q test_client.py"), "tests")
    assert receipts(project)[0].steps[0].outcome == "passed"


def test_receipts_wait_elsewhere_while_git_cannot_be_written(project):
    obstacle = project.path / ".git" / "truth"
    obstacle.touch()
    agent = Claude(project).turn(WORK)
    send(project, claude_failure(f"Exit code 1\n{FAILED}"))
    assert agent.stop("All tests pass.")["decision"] == "block"
    obstacle.unlink()
    assert agent.stop("All tests pass.", again=True)["decision"] == "block"
    assert project.reports("stats")[0]["runs"]["failed"] == 1


def test_any_other_command_starts_no_git_and_imports_little(project):
    agent, event, fields = claude(command="ls -l | head")
    payload = json.dumps({"hook_event_name": event, **fields})
    done = project.truth("hook", "agent", agent, stdin=payload, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "truth_git.receipts.commands" in imported
    assert imported.isdisjoint({"subprocess", "click", "sqlite3", "truth_git.pipeline"})
