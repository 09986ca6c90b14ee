import json
from datetime import UTC, datetime

import pytest

from tests.agents.project import BEFORE, WORK, rules

DAY = 1_700_000_000


class Story:
    """A session of Claude Code, and what happened to the repository meanwhile."""

    def __init__(self, repo, home, monkeypatch):
        self.repo, self.monkeypatch = repo, monkeypatch
        self.path = home / ".claude" / "projects" / "project" / "session.jsonl"
        self.path.parent.mkdir(parents=True)
        self.now = DAY
        self.commit(BEFORE)

    def commit(self, files):
        self.now += 10
        self.monkeypatch.setenv("GIT_COMMITTER_DATE", f"{self.now} +0000")
        self.repo.commit("Work", files)

    def add(self, kind, content, **more):
        self.now += 10
        at = datetime.fromtimestamp(self.now, UTC).isoformat().replace("+00:00", "Z")
        entry = {"type": kind, "uuid": str(self.now), "timestamp": at, "cwd": str(self.repo.path), "gitBranch": "main"}
        with self.path.open("a") as file:
            print(json.dumps(entry | {"message": {"content": content}} | more), file=file)

    def call(self, tool, commits=None, failed=False, **given):
        name = f"call{self.now}"
        self.add("assistant", [{"type": "tool_use", "id": name, "name": tool, "input": given}])
        if commits:
            self.commit(commits)
        self.add("user", [{"type": "tool_result", "tool_use_id": name, "is_error": failed}], toolUseResult={})

    def raise_retries(self, **more):
        self.call("Edit", file_path=str(self.repo.path / "app/config.py"), old_string="= 1", new_string="= 5", **more)

    def reply(self, text):
        self.add("assistant", [{"type": "text", "text": text}])

    def verdicts(self, *args):
        return [[verdict for _, verdict in rules(report)] for report in self.repo.reports("replay", *args)]


@pytest.fixture
def story(repo, home, monkeypatch):
    story = Story(repo, home, monkeypatch)
    story.add("user", "Retry more")
    return story


def test_a_commit_settles_a_turn_whatever_came_later(story):
    story.call("Bash", command="python generate.py")
    story.call("Bash", WORK, command="git add -A && git commit -m \"$(cat <<'EOF'\nRetry (more)\nEOF\n)\"")
    story.reply("I set `MAX_RETRIES` to 3. I created `app/backoff.py`.")
    story.commit({"app/config.py": "MAX_RETRIES = 3\n", "app/backoff.py": None})
    assert story.verdicts() == [["contradicted", "supported"]]
    done = story.repo.truth("replay")
    assert done.returncode == 1
    assert "app/config.py:1: MAX_RETRIES = 5" in done.stdout
    assert done.stdout.endswith("1 session: 1 contradicted, 1 supported\n")
    assert not (story.repo.path / ".git" / "truth" / "ledger.db").exists()


def test_edits_that_were_never_committed_are_rebuilt(story):
    story.reply("I updated `README.md`, in my head.")
    story.raise_retries()
    story.call("Bash", command="git status && pytest -q 2>&1 | tail -3")
    story.reply("I set `MAX_RETRIES` to 5. I updated `app/parser.py`. All tests pass.")
    story.add("user", "<local-command-stdout>Cost: 1</local-command-stdout>")
    story.add("user", "And a backoff")
    story.call("Write", file_path="app/backoff.py", content=WORK["app/backoff.py"])
    story.add("assistant", "I deleted `README.md`.", isSidechain=True)
    story.reply("I created `app/backoff.py`. I raised `MAX_RETRIES` from 1 to 5.")
    assert story.verdicts() == [["supported", "contradicted", "refused"], ["supported", "supported"]]
    assert story.repo.git("status", "--porcelain") == ""


@pytest.mark.parametrize("gap", ["shell", "subagent", "lost edit", "no reflog", "no work", "summary"])
def test_what_history_cannot_settle_is_refused(story, gap):
    if gap == "summary":
        story.path.write_text("")
        story.add("user", "Earlier, we worked on the parser.", isCompactSummary=True)
        story.add("user", "Go on")
    story.raise_retries(failed=gap == "no work")
    if gap == "shell":
        story.call("Bash", command="echo pass >> app/parser.py")
    elif gap == "subagent":
        story.call("Agent", prompt="Update the parser")
    elif gap == "lost edit":
        story.call("Edit", file_path="app/parser.py", old_string="never there", new_string="x")
    elif gap == "no reflog":
        story.repo.git("reflog", "expire", "--expire=all", "--all")
    story.reply("I updated `app/parser.py`.")
    assert rules(story.repo.reports("replay")[0]) == [("history-unsettled", "refused")]


def test_choosing_transcripts(story, tmp_path):
    story.raise_retries()
    story.reply("I set `MAX_RETRIES` to 5.")
    text = story.path.read_text()
    story.path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode() + b'[]\n{"type": "assist')
    story.path.with_name("second.jsonl").write_text(text)
    story.path.with_name("other.jsonl").write_text(text.replace(str(story.repo.path), str(tmp_path)))
    assert story.verdicts() == [["supported"]] * 2
    assert story.verdicts("--last", "1") == [["supported"]]
    assert len(story.repo.reports("replay", "--repo", "repo", cwd="..")) == 2
    assert len(story.repo.reports("replay", str(story.path), cwd="..")) == 1
    done = story.repo.truth("replay", "README.md", env={"TRUTH_DEBUG": ""})
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "not a transcript" in done.stderr


def test_codexs_patches_are_followed(repo, tmp_path):
    repo.commit("Start", BEFORE)
    moved = "@@ -2 +2 @@\n-    return text.split()\n+    return []\n\\ No newline at end of file\n"
    changes = {
        "README.md": {"type": "delete"},
        "app/backoff.py": {"type": "add", "content": WORK["app/backoff.py"]},
        "app/parser.py": {"type": "update", "unified_diff": moved, "move_path": "app/reader.py"},
    }
    said = "I deleted `README.md`. I created `app/backoff.py`. I created `app/reader.py`. I updated `app/config.py`."
    items = [
        {"type": "message", "role": "user", "content": [{"text": "Tidy up"}]},
        {"type": "custom_tool_call", "name": "apply_patch", "call_id": "1"},
        {
            "type": "item_completed",
            "item": {"type": "FileChange", "id": "1", "status": "completed", "changes": changes},
        },
        {"type": "message", "role": "assistant", "content": [{"text": said}]},
    ]
    lines = [json.dumps({"timestamp": datetime.now(UTC).isoformat(), "payload": item}) for item in items]
    path = tmp_path / "rollout.jsonl"
    path.write_text("\n".join(lines))
    assert [verdict for _, verdict in rules(repo.reports("replay", str(path))[0])] == [
        *["supported"] * 3,
        "contradicted",
    ]
    path.write_text("\n".join(lines).replace("text.split()", "never there"))
    assert rules(repo.reports("replay", str(path))[0])[-1] == ("history-unsettled", "refused")
