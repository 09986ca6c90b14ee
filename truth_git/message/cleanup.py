"""A draft message, as git will store it."""

from typing import NamedTuple

_SCISSORS = " ------------------------ >8 ------------------------\n"
_AUTO_COMMENTS = frozenset("#;@!$%^&|:")


class Cleanup(NamedTuple):
    #: As for `git commit --cleanup`.
    mode: str = "default"
    #: The comment string, or "auto".
    comment: str = "#"
    edited: bool = True
    verbose: bool = False


def clean(draft: str, cleanup: Cleanup) -> str:
    mode = cleanup.mode
    if mode == "default" and cleanup.edited:
        mode = "strip"
    comment = _chosen_comment(draft, cleanup.edited) if cleanup.comment == "auto" else cleanup.comment
    if comment and (cleanup.verbose or (mode == "scissors" and cleanup.edited)):
        cut = f"\n{draft}".find(f"\n{comment}{_SCISSORS}")
        draft = draft if cut < 0 else draft[:cut]
    if mode == "verbatim":
        return draft
    lines = [""]
    for line in draft.split("\n"):
        is_comment = mode == "strip" and comment and line.startswith(comment)
        if not is_comment and ((trimmed := line.rstrip(" \t\r")) or lines[-1]):
            lines.append(trimmed)
    body = "\n".join(lines).strip("\n")
    return body and body + "\n"


def _chosen_comment(draft: str, edited: bool) -> str | None:
    """Git picks a character that starts no line of the message, so only its own template shows which."""
    if not edited:
        return None
    template, scissors, _ = draft.partition(_SCISSORS)
    if scissors:
        return template[-1:]
    return next((line for line in reversed(template.split("\n")) if line in _AUTO_COMMENTS), "#")
