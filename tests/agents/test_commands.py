"""Receipts from the commands that an agent runs."""

import json
import sys

import pytest

from tests.agents.project import WORK, Claude, checks, hook, rules
from truth_git.git.repo import Repo
from truth_git.receipts.store import stored

PASSED = ".\n1 passed in 0.01s"
FAILED = "F\nFAILED tests/test_client.py::test_fetch - assert False\n1 failed in 0.01s"


def receipts(project):
    with Repo.discover(project.path) as repo:
        return stored(repo, 10)[0]


def claude(output=PASSED, command="pytest -q", given=None, **more):
    fields = {"tool_input": {"command": command, **(given or {})}, "tool_response": {"stdout": output, **more}}
    return "claude", "PostToolUse", {"tool_name": "Bash", **fields}


def claude_failure(error, **more):
    fields = {"tool_input": {"command": "pytest -q"}, "error": error, **more}
    return "claude", "PostToolUseFailure", {"tool_name": "Bash", **fields}


def codex(response):
    fields = {"tool_input": {"command": "pytest -q"}, "tool_response": response}
    return "codex", "PostToolUse", {"tool_name": "Bash", **fields}


def cursor(**result):
    fields = {"tool_input": {"command": "pytest -q"}, "tool_output": json.dumps(result)}
    return "cursor", "postToolUse", {"tool_name": "Shell", **fields}


def gemini(content, **given):
    fields = {"tool_input": {"command": "pytest -q", **given}, "tool_response": {"llmContent": content}}
    return "gemini", "AfterTool", {"tool_name": "run_shell_command", **fields}


def copilot(text):
    fields = {"toolArgs": '{"command": "pytest -q"}', "toolResult": {"resultType": "success", "textResultForLlm": text}}
    return "copilot", "postToolUse", {"toolName": "bash", **fields}


def send(project, case, folder="."):
    agent, event, fields = case
    assert hook({"cwd": str(project.path / folder), **fields}, agent, event) is None


def test_a_command_that_ended_leaves_a_receipt(project):
    pairs = [
        (claude(), claude_failure(f"Exit code 1\n{FAILED}")),
        (
            codex(f"Wall time: 1 s\nProcess exited with code 0\nOutput:\n{PASSED}"),
            codex(f"Exit code: 1\nOutput:\n{FAILED}"),
        ),
        (cursor(exitCode=0, stdout=PASSED), cursor(exitCode=1, output=FAILED)),
        (
            gemini(f"Output: {PASSED}\nProcess Group PGID: 9"),
            gemini(f"Output: {FAILED}\nExit Code: 1\nProcess Group PGID: 9"),
        ),
        (
            copilot(f"{PASSED}\n<exited with exit code 0>"),
            copilot(f"{FAILED}\n<shellId: 3 completed with exit code 1>"),
        ),
    ]
    for pair in pairs:
        for case, expected in zip(pair, [(0, "passed"), (1, "failed")], strict=True):
            send(project, case)
            latest = receipts(project)[0]
            assert (latest.status, latest.steps[0].outcome, latest.how) == (*expected, "reported"), case
    assert len(receipts(project)) == 10


def test_no_receipt_unless_the_payload_shows_the_end_of_a_check(project):
    for case in [
        claude(command="ls -l"),
        claude(command="git truth run -- pytest"),
        claude(command="pytest -q > out.log 2>&1 &"),
        claude(given={"run_in_background": True}),
        claude(backgroundTaskId="b1"),
        claude(timedOutAfterMs=120_000),
        claude(interrupted=True),
        claude(command="pytest | grep FAILED", returnCodeInterpretation="No matches found"),
        claude_failure("The shell could not start"),
        claude_failure(f"Exit code 1\n{FAILED}", is_interrupt=True),
        claude_failure("Exit code 143\nCommand timed out after 2m"),
        claude_failure(f"Exit code 124\n{PASSED}"),
        ("claude", *codex(PASSED)[1:]),
        codex(PASSED),
        codex(f"Wall time: 9 s\nProcess running with session ID 4\nOutput:\nProcess exited with code 0\n{PASSED}"),
        cursor(stdout=PASSED),
        gemini(f"Output: {PASSED}", is_background=True),
        gemini(f"Output: {PASSED}\nSignal: 15"),
        gemini(f"Command was cancelled by user before it could complete.\nOutput: {PASSED}"),
        copilot(PASSED),
        copilot("<exited with exit code 0>\n<command is still running>"),
    ]:
        send(project, case)
        assert receipts(project) == [], case


def test_a_real_run_decides_the_claim_that_tests_pass(project):
    agent = Claude(project).turn({"tests/test_client.py": "def test_fetch():\n    assert False\n"})
    done = project.run(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
    send(project, claude_failure(f"Exit code {done.returncode}\n{done.stdout}"))
    assert "test_fetch" in agent.stop("All tests pass.")["reason"]
    agent.turn({"tests/test_client.py": "def test_fetch():\n    assert 1\n"})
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
