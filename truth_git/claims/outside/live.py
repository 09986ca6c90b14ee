"""Claims about this machine's present state. They are probed only when asked for, and never for a commit."""

from __future__ import annotations

from collections.abc import Iterable

from truth_git.claims.finding import Finding
from truth_git.claims.outside.statements import statements
from truth_git.claims.outside.wordings import LIVE
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message

#: Wordings that are as often about the code, or about nothing on this machine, so that a refusal would be noise.
_ONLY_WHEN_ASKED = ("program", "exists", "empty", "schedule", "today")


def judge(message: Message, facts: Facts) -> Iterable[Finding]:
    said = list(statements(message, LIVE))
    is_lasting = facts.genre in ("commit", "note") and not _is_asked_by_hand(facts)
    if said and facts.outside.live and not is_lasting:
        from truth_git.claims.outside.probes import judge_by_probes

        return judge_by_probes(said, facts)
    reason = "only this machine's present state can settle it: check --live"
    if is_lasting:
        reason = "a commit outlasts the state of any machine; check --live can settle it for now"
    return [each.finding("live-needed", "refused", reason) for each in said if each.name not in _ONLY_WHEN_ASKED]


def _is_asked_by_hand(facts: Facts) -> bool:
    """`check --live -m TEXT` takes its text for a commit message when something is staged, but it is none yet."""
    is_made = facts.genre == "note" or (facts.pair and facts.pair.commit)
    return facts.outside.live and not facts.settings.live and not is_made
