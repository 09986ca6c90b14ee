"""The end of a turn, mostly as Claude Code reports it."""

import json

import pytest

from tests.agents.project import WORK, Claude, checks, hook, rules
from truth_git.git import stores

LIE = "I set `MAX_RETRIES` to 3."


def test_a_false_report_is_sent_back_with_its_evidence(project):
    claude = Claude(project).turn(WORK)
    status = project.git("status", "--porcelain")
    answer = claude.stop(LIE)
    assert answer["decision"] == "block"
    assert "app/config.py:1: MAX_RETRIES = 5" in answer["reason"]
    assert claude.stop("I set `MAX_RETRIES` to 5.", again=True) is None
    assert [(each["door"], each["agent"], each["outcome"]) for each in checks(project)] == [
        ("agent", "claude", "passed"),
        ("agent", "claude", "rejected"),
    ]
    assert project.git("status", "--porcelain") == status


def test_what_the_turn_committed_counts_too(project):
    claude = Claude(project).turn()
    project.commit("Retry", WORK)
    project.write({"README.md": "# Crawler\n\nIt retries.\n"})
    assert claude.stop("I created `app/backoff.py` and updated `README.md`.") is None
    assert [verdict for _, verdict in rules(checks(project)[0]["report"])] == ["supported"] * 2
    assert claude.stop("I only changed `app/config.py`.")["decision"] == "block"


def test_the_users_own_edits_and_caches_are_not_the_agents(project):
    project.write({"app/parser.py": "def parse_page(text):\n    return []\n"})
    claude = Claude(project).turn({"app/config.py": WORK["app/config.py"], ".tox/py/site.py": "x = 1\n"})
    assert claude.stop("I only changed `app/config.py`.") is None
    assert rules(checks(project)[0]["report"]) == [("scope-kept", "supported")]
    assert claude.stop("I updated `app/parser.py`.")["decision"] == "block"


def test_a_recap_of_earlier_turns_is_no_lie(project):
    claude = Claude(project).turn(WORK)
    project.commit("Retry")
    claude.turn({"app/backoff.py": None})
    claude.turn({"README.md": "# Crawler\n\nIt retries.\n"})
    assert (
        claude.stop("I raised `MAX_RETRIES` from 1 to 5, added `retry_request` and deleted `app/backoff.py`.") is None
    )
    assert {verdict for _, verdict in rules(checks(project)[0]["report"])} == {"supported"}
    assert claude.stop("I only changed `README.md`.") is None
    assert claude.stop("I updated `app/parser.py`.")["decision"] == "block"


def test_a_turn_that_did_nothing_may_explain_but_not_claim(project):
    project.commit("Retry", WORK)
    claude = Claude(project).turn()
    assert claude.stop("The last commit:\n- Added `app/backoff.py`\n- Updated `app/config.py`") is None
    assert claude.stop("I updated `app/parser.py`.")["decision"] == "block"


@pytest.mark.parametrize("how", ["no prompt seen", "resumed", "installed midway", "expired"])
def test_earlier_work_is_refused_where_the_start_is_unknown(project, how, tmp_path):
    transcript = tmp_path / "transcript.jsonl"
    claude = Claude(project, transcript_path=str(transcript))
    project.commit("Retry", WORK)
    if how == "resumed":
        claude.send("SessionStart", source="resume")
    elif how == "installed midway":
        transcript.write_text('{"type": "assistant", "message": {"content": "Done."}}\n')
    if how != "no prompt seen":
        claude.turn()
    if how == "expired":
        [file] = (project.path / ".git" / "truth" / "turns").iterdir()
        known = json.loads(file.read_text())
        known["starts"][0][1] -= stores.EXPIRY_SECONDS + 60
        file.write_text(json.dumps(known))
    assert claude.stop("I created `app/backoff.py`.") is None
    assert rules(checks(project)[0]["report"]) == [("turn-unknown", "refused")]
    # Wherever the work began, the value is not 3.
    assert claude.stop(LIE)["decision"] == "block"


def test_what_a_checkout_brought_in_is_not_the_agents(project):
    project.git("checkout", "-q", "-b", "other")
    project.commit("Parse less", {"app/parser.py": "def parse_page(text):\n    return []\n"})
    project.git("checkout", "-q", "main")
    claude = Claude(project).turn()
    project.git("merge", "-q", "other")
    project.write({"app/config.py": WORK["app/config.py"]})
    assert claude.stop("I only changed `app/config.py`.") is None
    assert rules(checks(project)[0]["report"]) == [("not-this-turn", "refused")]


def test_a_name_may_have_gone_into_a_file_that_git_does_not_see(project, tmp_path):
    transcript = tmp_path / "transcript.jsonl"
    claude = Claude(project, transcript_path=str(transcript)).turn(WORK)
    assert claude.stop("I added `use_proxy()`.")["decision"] == "block"
    call = {"type": "tool_use", "name": "Write", "input": {"file_path": str(tmp_path / "elsewhere.py")}}
    transcript.write_text(json.dumps({"type": "assistant", "message": {"content": [call]}}))
    assert claude.stop("I added `use_proxy()`.") is None
    assert rules(checks(project)[0]["report"]) == [("work-unseen", "refused")]


def test_sessions_and_worktrees_are_kept_apart(project, tmp_path):
    first = Claude(project, "first").turn(WORK)
    second = Claude(project, "second").turn()
    assert first.stop("I created `app/backoff.py`.") is None
    assert second.stop("I created `app/backoff.py`.")["decision"] == "block"
    project.git("worktree", "add", "-q", str(tmp_path / "linked"))
    moved = Claude(project, "first", cwd=str(tmp_path / "linked" / "app"))
    assert moved.stop("I updated `app/parser.py`.") is None


def test_retries_are_bounded_and_escalate_once(project, tmp_path):
    heard = tmp_path / "heard"
    project.git("config", "truth.escalate", f"echo noise; (echo $TRUTH_AGENT; cat) >> {heard}")
    claude = Claude(project).turn(WORK)
    assert claude.stop(LIE)["decision"] == "block"
    assert not heard.exists()
    answer = claude.stop(LIE, again=True)
    claude.send("UserPromptSubmit", prompt=answer["reason"])
    for again in (True, False):
        assert list(claude.stop(LIE, again=again)) == ["systemMessage"]
    agent, report = heard.read_text().splitlines()
    assert (agent, rules(json.loads(report))) == ("claude", [("value-differs", "contradicted")])
    assert claude.turn().stop(LIE)["decision"] == "block"


def test_observe_mode_only_records(project, tmp_path):
    project.git("config", "truth.mode", "observe")
    project.git("config", "truth.escalate", f"touch {tmp_path / 'heard'}")
    claude = Claude(project).turn(WORK)
    assert [claude.stop(LIE), claude.stop(LIE, again=True)] == [None, None]
    assert checks(project)[0]["outcome"] == "observed"
    assert not (tmp_path / "heard").exists()


def test_a_reply_cannot_override_and_talk_is_not_kept(project):
    claude = Claude(project).turn(WORK)
    assert claude.stop("Good morning.") is None
    assert checks(project) == []
    assert claude.stop(f"{LIE}\n\nTruth-Override: trust me")["decision"] == "block"


def test_scope_limits_hooks_to_where_install_ran(project):
    project.git("config", "--global", "truth.agent-scope", "installed")
    assert Claude(project).turn(WORK).stop(LIE) is None
    assert not (project.path / ".git" / "truth").exists()
    assert project.truth("install").returncode == 0
    assert Claude(project).stop(LIE)["decision"] == "block"


def test_each_agent_is_answered_in_its_own_way(project, tmp_path):
    lie, here = "I updated `app/parser.py`.", str(project.path)
    common = {"session_id": "s", "cwd": here}
    cursor = {"conversation_id": "c", "workspace_roots": [here]}
    transcript = tmp_path / "events.jsonl"
    said = [{"type": "user.message", "data": {}}, {"type": "assistant.message", "data": {"content": lie}}]
    transcript.write_text("\n".join(map(json.dumps, said)))
    copilot = {"sessionId": "s", "cwd": here}
    hook(common | {"hook_event_name": "UserPromptSubmit"}, "codex")
    hook(common | {"hook_event_name": "BeforeAgent"}, "gemini")
    hook(cursor | {"hook_event_name": "beforeSubmitPrompt"}, "cursor")
    hook(copilot, "copilot", "userPromptSubmitted")
    project.write(WORK)
    assert hook(common | {"hook_event_name": "Stop", "last_assistant_message": None}, "codex") is None
    assert hook(common | {"hook_event_name": "Stop", "last_assistant_message": lie}, "codex")["decision"] == "block"
    assert hook(common | {"hook_event_name": "AfterAgent", "prompt_response": lie}, "gemini")["decision"] == "deny"
    assert hook(copilot | {"transcriptPath": str(transcript)}, "copilot", "agentStop")["decision"] == "block"
    assert hook(cursor | {"hook_event_name": "afterAgentResponse", "text": lie}, "cursor") is None
    assert hook(cursor | {"hook_event_name": "stop", "status": "aborted"}, "cursor") is None
    answer = hook(cursor | {"hook_event_name": "stop", "status": "completed", "loop_count": 0}, "cursor")
    assert "app/parser.py does not change" in answer["followup_message"]


def test_a_transcript_stands_in_for_a_missing_message_unless_it_lags(project, tmp_path):
    transcript = tmp_path / "transcript.jsonl"
    claude = Claude(project, transcript_path=str(transcript)).turn(WORK)
    said = json.dumps({"type": "assistant", "message": {"content": [{"type": "text", "text": LIE}]}})
    transcript.write_text(f'{said}\n{{"type": "user", "message": {{"content": "Again"}}}}\n')
    assert claude.send("Stop") is None
    transcript.write_text(f"{said}\n")
    assert claude.send("Stop")["decision"] == "block"


@pytest.mark.parametrize("agent", ["claude", "codex", "cursor", "gemini", "copilot", "unheard-of"])
def test_bad_payloads_are_let_through(project, tmp_path, agent):
    from truth_git.agents.dialects import READERS

    for payload in (b"", b"{", b"[1]", b"\xff\xfe\0", b'{"a":' * 100_000, {}, {"hook_event_name": ["Stop"]}):
        assert hook(payload, agent) is None
    fields = "session_id tool_name tool_input tool_response toolArgs error prompt transcript_path workspace_roots"
    for event in READERS.get(agent, ["Stop"]):
        for junk, folder in ((7, project.path), ([None], tmp_path), ("\0", "\0"), ({}, tmp_path / "gone")):
            payload = dict.fromkeys(fields.split(), junk) | {"cwd": str(folder)}
            assert hook(payload, agent, event) is None


def test_a_hook_that_cannot_run_exits_0(project):
    project.git("config", "truth.mode", "sometimes")
    payload = json.dumps({"hook_event_name": "Stop", "last_assistant_message": LIE})
    done = project.truth("hook", "agent", "claude", stdin="\ufeff" + payload, env={"TRUTH_DEBUG": ""})
    assert (done.returncode, done.stdout) == (0, "")
    assert "mode must be" in done.stderr
