"""Claims that a log settles: "nobody calls /v1/x", "called 40 times", "no longer occurs", "last succeeded on ..."."""

from __future__ import annotations

from collections.abc import Iterable

from truth_git.claims.finding import Finding
from truth_git.claims.statements import statements
from truth_git.evidence.facts import Facts
from truth_git.logs.wordings import LOG
from truth_git.message.reader import Message


def judge(message: Message, facts: Facts) -> Iterable[Finding]:
    said = list(statements(message, LOG))
    # Reading history must not send a query for each old commit.
    may_ask_loki = facts.settings.loki_url and (
        facts.genre not in ("commit", "note") or not (facts.pair and facts.pair.commit)
    )
    if said and (facts.outside.logs or may_ask_loki):
        from truth_git.logs.verdicts import judge_by_logs

        return judge_by_logs(said, message, facts)
    reason = "only a log can settle it: check --log FILE, or set truth.loki-url"
    return [each.finding("log-needed", "refused", reason) for each in said]
