"""Claims about the outside world: a URL, a pull request, a release. They are looked up only when asked for."""

from __future__ import annotations

from collections.abc import Iterable

from truth_git.claims.finding import Finding
from truth_git.claims.statements import statements
from truth_git.evidence.facts import Facts
from truth_git.live.wordings import ONLINE
from truth_git.message.reader import Message


def judge(message: Message, facts: Facts) -> Iterable[Finding]:
    said = list(statements(message, ONLINE))
    if said and facts.outside.online:
        from truth_git.live.lookups import Lookups

        return Lookups(message, facts).judge(said)
    reason = "only the network can settle it: check --online"
    named = (each for each in said if each.name != "checks" or each.get("number"))
    return [each.finding("online-needed", "refused", reason) for each in named]
