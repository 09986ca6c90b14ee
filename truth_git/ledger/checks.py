"""Recording a check, and telling later whether the hook saw a commit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from truth_git.ledger.hashing import sha256_hex
from truth_git.ledger.store import Entry, append
from truth_git.report import Gate, Report

if TYPE_CHECKING:
    from truth_git.git.repo import Repo

CHECK = "check"
#: The most of a text that is kept. Its digest covers all of it.
LONGEST_TEXT = 64 * 1024

_GATES: dict[str, Gate] = {"passed": "checked", "observed": "checked", "overridden": "overridden"}
AGENT_VARIABLES = {
    "CLAUDECODE": "claude",
    "CODEX_THREAD_ID": "codex",
    "CODEX_SANDBOX": "codex",
    "CURSOR_AGENT": "cursor",
    "GEMINI_CLI": "gemini",
    "COPILOT_CLI": "copilot",
}
# A person may be called Claude or Devin, so those two are known by their makers' addresses.
_AGENT_SIGNATURES = {
    "@anthropic.com": "claude",
    "claude code": "claude",
    "devin-ai": "devin",
    "@ampcode.com": "amp",
    "aider": "aider",
    **{name: name for name in ("codex", "copilot", "cursor", "gemini", "opencode")},
}


def record_check(repo: Repo, report: Report, text: str, *, door: str, outcome: str, agent: str | None = None) -> None:
    """Raises TruthError if the ledger cannot be written.

    `text` is what git will keep: comments and the diff below the scissors are removed, or blanked out with spaces.
    `door` is "commit-msg", "pre-push", "check", "agent"...; `outcome` is "passed", "rejected", "overridden" or
    "observed". `agent` is guessed from the environment and the trailers unless it is given.
    """
    payload = {
        "door": door,
        "outcome": outcome,
        "author": author_of(repo),
        "agent": agent or agent_of(text, repo.env),
        "text": text.rstrip()[:LONGEST_TEXT],
        "words": words_digest(text),
        "report": report.to_json(),
    }
    append(repo, CHECK, payload, subject=report.tree or "")


def words_digest(text: str) -> str:
    """The same before and after git tidies a message's white space."""
    return sha256_hex(" ".join(text.split()).encode(errors="replace"))[:32]


def hook_entry(entries: Iterable[Entry], base: str | None, message: str) -> Entry | None:
    """Among the checks of one tree, newest first, the hook's last word on this message and base."""
    for entry in entries:
        said = entry.payload
        if said["door"] == "commit-msg" and said["report"]["base"] == base and said["words"] == words_digest(message):
            return entry
    return None


def gate_of(entry: Entry | None) -> Gate:
    return _GATES.get(entry.payload["outcome"], "bypassed") if entry else "unchecked"


def author_of(repo: Repo) -> str:
    return repo.env.get("GIT_AUTHOR_EMAIL") or repo.config.get("user.email", [""])[-1]


def agent_of(text: str, env: Mapping[str, str]) -> str | None:
    for variable, agent in AGENT_VARIABLES.items():
        if env.get(variable):
            return agent
    for line in text[-2000:].lower().splitlines():
        if line.startswith(("co-authored-by:", "assisted-by:")) or "generated with" in line[:20]:
            for signature, agent in _AGENT_SIGNATURES.items():
                if any(lead + signature in line for lead in (" ", "[", "<", "+", "noreply")):
                    return agent
    return None
