"""Claims about this machine's present state. Only git's is probed unasked, for a reply, and none for a commit."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.statements import statements
from truth_git.evidence.facts import Facts
from truth_git.live.wordings import GIT, LIVE
from truth_git.message.reader import Message

#: Wordings that are as often about the code, or about nothing on this machine, so that a refusal would be noise.
_ONLY_WHEN_ASKED = ("program", "exists", "empty", "schedule", "today")


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    of_git, of_machine = list(statements(message, GIT)), list(statements(message, LIVE))
    is_lasting = facts.genre in ("commit", "note") and not _is_asked_by_hand(facts)
    may_probe = facts.outside.live and not is_lasting
    if of_git and (may_probe or (facts.pair and facts.pair.began is not None)):
        from truth_git.live.git_probes import judge_by_git

        yield from judge_by_git(of_git, message.text, facts)
        of_git = []
    if of_machine and may_probe:
        from truth_git.live.probes import judge_by_probes

        yield from judge_by_probes(of_machine, facts)
        return
    reason = "only this machine's present state can settle it: check --live"
    if is_lasting:
        reason = "a commit outlasts the state of any machine; check --live can settle it for now"
    for each in (*of_git, *of_machine):
        if each.name not in _ONLY_WHEN_ASKED and not each.get("label"):
            yield each.finding("live-needed", "refused", reason)


def _is_asked_by_hand(facts: Facts) -> bool:
    """`check --live -m TEXT` takes its text for a commit message when something is staged, but it is none yet."""
    is_made = facts.genre == "note" or (facts.pair and facts.pair.commit)
    return facts.outside.live and not facts.settings.live and not is_made
