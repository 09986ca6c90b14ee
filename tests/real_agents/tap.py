"""Stands in for `git-truth hook agent` inside the sandbox, and writes down each event with what the hook could see."""

import fcntl
import json
import re
import subprocess
import sys
from pathlib import Path

LOG, SEEN = Path.home() / "events.jsonl", Path.home() / "seen.json"
#: Entries and fields that hold the makers' own prompts, or bookkeeping that no hook reads.
KEPT_ENTRIES = (
    "user assistant gemini session_meta response_item event_msg session.start user.message assistant.message "
    "tool.execution_complete system.notification hook.start"
).split()
DROPPED_FIELDS = (
    "base_instructions transformedContent internal_chat_message_metadata_passthrough metadata usage toolTelemetry "
    "resultDisplay returnDisplay detailedContent"
).split()


def git(*args):
    return subprocess.run(["git", *args], capture_output=True, text=True).stdout


def trimmed(value):
    if isinstance(value, dict):
        return {key: trimmed(each) for key, each in value.items() if key not in DROPPED_FIELDS}
    return list(map(trimmed, value)) if isinstance(value, list) else value


def is_kept(entry):
    inner = entry.get("payload", {})
    is_theirs = inner.get("role") == "developer" or re.search(r'"<(?:session|environment)_context>', json.dumps(entry))
    is_chore = entry.get("type") == "event_msg" and inner["type"] != "item_completed"
    is_other_hook = entry.get("type") == "hook.start" and entry["data"]["hookType"] != "agentStop"
    return entry.get("type") in KEPT_ENTRIES and not (is_theirs or is_chore or is_other_hook)


def news(raw, seen):
    """What has changed since the last event. `seen` is brought up to date."""
    files = {name: Path(name).read_text() for name in git("ls-files", "app", "tests").split()}
    found = {"edits": {name: text for name, text in files.items() if seen.get(name, text) != text}}
    head, message = git("log", "-1", "--format=%H %s").strip().split(" ", 1)
    found["commit"] = message * (seen.get("HEAD", head) != head)
    seen.update(files, HEAD=head)
    named = re.findall(r'(?:persistedOutputPath":"|Saved to: |<output-file>)([^"\\<]+)', raw)
    found["outputs"] = {name: Path(name).read_text() for name in named}
    found["transcripts"] = {}
    for name in filter(lambda name: Path(name).exists(), re.findall(r'transcript_?[pP]ath":"([^"]+)', raw)):
        lines = Path(name).read_text().split("\n")[:-1]
        if entries := list(filter(is_kept, map(json.loads, lines[seen.get(name, 0) :]))):
            found["transcripts"][name] = trimmed(entries)
        seen[name] = len(lines)
    return {key: value for key, value in found.items() if value}


def main():
    raw = sys.stdin.read()
    done = subprocess.run(sys.argv[1:], input=raw, capture_output=True, text=True)
    print(done.stdout, end="")
    with LOG.open("a") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        seen = json.loads(SEEN.read_text()) if SEEN.exists() else {}
        event = {"args": sys.argv[4:], "payload": json.loads(raw)} | news(raw, seen)
        print(json.dumps(event | {"answer": json.loads(done.stdout or "null"), "errors": done.stderr}), file=log)
        SEEN.write_text(json.dumps(seen))


if __name__ == "__main__":
    main()
