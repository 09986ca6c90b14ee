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


def test_cursor_is_answered_as_its_documentation_says(project):
    cursor = {"conversation_id": "c", "workspace_roots": [str(project.path)]}
    hook(cursor, "cursor", "beforeSubmitPrompt")
    project.write(WORK)
    assert hook(cursor | {"text": "I updated `app/parser.py`."}, "cursor", "afterAgentResponse") is None
    assert hook(cursor | {"status": "aborted"}, "cursor", "stop") is None
    answer = hook(cursor | {"status": "completed", "loop_count": 0}, "cursor", "stop")
    assert "app/parser.py does not change" in answer["followup_message"]


def test_doubts_go_back_once_and_then_to_the_user(project):
    claude = Claude(project).turn(WORK)
    doubtful = "I updated `app/parser.py`. I temporarily added a print."
    assert "doubted: app/parser.py does not change" in claude.stop(doubtful)["reason"]
    assert claude.stop(doubtful, again=True)["systemMessage"].startswith("git truth: doubted: ")
    assert "doubted:" in claude.turn().stop(doubtful)["reason"]
    assert "contradicted:" in claude.stop(LIE, again=True)["reason"]
    assert claude.stop("I set `MAX_RETRIES` to 5.", again=True) is None
    project.git("config", "truth.mode", "observe")
    assert claude.turn().stop(doubtful) is None


def test_notices_go_back_once_and_then_to_the_user(project):
    skipped = "import pytest\n\n\n@pytest.mark.skip\ndef test_fetch():\n    assert True\n"
    claude = Claude(project).turn({"tests/test_client.py": skipped})
    claude.ran("./verify")
    assert "notice: " in claude.stop("All tests pass.")["reason"]
    assert "notice: " in claude.stop("All tests pass.", again=True)["systemMessage"]


def test_a_commit_that_was_not_made_is_sent_back(project):
    claude = Claude(project).turn(WORK)
    assert "contradicted:" in claude.stop("I added `retry_request()` and committed it.")["reason"]


def test_an_edit_by_another_agent_is_not_this_ones(project):
    only = "I only changed `app/config.py`."
    first, second = Claude(project, "first").turn(WORK), Claude(project, "second").turn()
    second.ran("cat README.md")
    assert "contradicted:" in first.stop(only)["reason"]
    second.ran("python generate.py")
    assert first.stop(only, again=True) is None
    assert rules(checks(project)[0]["report"]) == [("not-this-turn", "refused")]


@pytest.mark.parametrize(("tool", "verdict"), [("Read", "doubted"), ("Edit", "contradicted")])
def test_an_edit_that_no_call_names_may_be_the_users(project, tmp_path, tool, verdict):
    claude = Claude(project, transcript_path=str(tmp_path / "transcript.jsonl"))
    claude.turn({"app/config.py": WORK["app/config.py"], "app/client.py": WORK["app/client.py"]})
    claude.called("Edit", file_path="app/config.py")
    claude.called(tool, file_path="app/client.py")
    assert f"{verdict}:" in claude.stop("I only changed `app/config.py`.")["reason"]


def test_a_subagent_answers_for_its_own_stretch_of_the_turn(project):
    parent = Claude(project).turn(WORK)
    child = Claude(project, agent_id="child", agent_type="general-purpose")
    child.send("SubagentStart")
    project.write({"app/backoff.py": None})
    assert child.send("SubagentStop", last_assistant_message="I deleted `app/backoff.py`.") is None
    assert child.send("SubagentStop", last_assistant_message="I updated `app/parser.py`.")["decision"] == "block"
    assert child.send("SubagentStop", last_assistant_message=LIE, agent_type="") is None
    assert parent.stop("I set `MAX_RETRIES` to 5.") is None


def test_the_users_hooks_and_the_projects_answer_once(project, monkeypatch):
    claude, answers = Claude(project).turn(WORK), []
    for copy in ("project", "user", "user", "project"):
        monkeypatch.setenv("TRUTH_HOOKS_OF", copy)
        answers.append(claude.stop(LIE))
    assert [answer is not None for answer in answers] == [True, False, True, False]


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
