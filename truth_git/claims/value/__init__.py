"""Claims that a named setting has a value: "set MAX_RETRIES to 3", "`debug=false`", "port from 80 to 8080"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.message.tokens import count_of, span_over
from truth_git.message.values import key_of_direction, settings_in


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        settings, key = list(settings_in(clause)), key_of_direction(clause)
        is_counted = any(map(count_of, clause.object_phrase))
        if (
            clause.op in ("enable", "disable")
            and clause.word
            and len(clause.object_phrase) > len(settings)
            and not is_counted
        ):
            from truth_git.claims.value.switch import judge_switch

            span = span_over(clause.word, *clause.object_phrase)
            yield judge_switch(Claim(message, clause, span), clause, facts.change)
        if not (settings or key):
            continue
        from truth_git.claims.value.named import judge_direction, judge_setting
        from truth_git.evidence.names import Trace

        for setting in settings:
            claim = Claim(message, clause, setting.span)
            yield judge_setting(
                claim.in_any_clause() if setting.is_a_default else claim, setting, Trace(facts.change, setting.name)
            )
        if clause.word and key:
            yield judge_direction(
                Claim(message, clause, span_over(clause.word, key)), clause, Trace(facts.change, key.text)
            )
