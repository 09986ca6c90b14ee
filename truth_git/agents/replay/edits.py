"""Making an edit of a transcript again."""

from __future__ import annotations

import re

from truth_git.agents.events import table_of, text_of
from truth_git.agents.transcripts.conversation import Use


def after_edit(call: Use, content: bytes | None) -> bytes | None:
    """None where the file is deleted, or the edit does not fit it."""
    if call.tool == "Write":
        return text_of(call.given.get("content")).encode(errors="replace")
    if call.tool == "Patch":
        return _patched(text_of(call.given.get("unified_diff")).encode(errors="replace"), content or b"")
    return None if call.tool == "Delete" else _replaced(call, content or b"")


def _replaced(call: Use, content: bytes) -> bytes | None:
    edits = call.given.get("edits")
    for edit in map(table_of, edits if isinstance(edits, list) else [call.given]):
        old, new = (text_of(edit.get(key)).encode(errors="replace") for key in ("old_string", "new_string"))
        if b"\r\n" in content:
            old, new = (re.sub(rb"\r?\n", b"\r\n", part) for part in (old, new))
        if old not in content or (content and not old):
            return None
        content = content.replace(old, new, -1 if edit.get("replace_all") else 1)
    return content


def _patched(diff: bytes, content: bytes) -> bytes | None:
    lines = re.findall(rb"[^\n]*\n|[^\n]+", content)
    hunks = re.findall(rb"(?m)^@@ -(\d+)[^\n]*\n((?:[-+ \\][^\n]*\n)*)", diff)
    for number, body in reversed(hunks):
        rows = re.findall(rb"([-+ ])([^\n]*\n)(\\[^\n]*\n)?", body)
        # A line that starts with a backslash says that the one above has no line break.
        signed = [(sign, row[:-1] if is_bare else row) for sign, row, is_bare in rows]
        old, new = ([row for sign, row in signed if sign != other] for other in (b"+", b"-"))
        start = int(number) - bool(old)
        if lines[start : start + len(old)] != old:
            return None
        lines[start : start + len(old)] = new
    return b"".join(lines)
