"""Claims, in any words, that something is added or removed."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.claim import Claim
from truth_git.claims.direction.balance import judge_balance
from truth_git.claims.direction.opposite import judge_opposite
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.languages import english
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token, span_over
from truth_git.message.vocabulary import noun_of

_VERBS = ("add", "introduce", "remove", "delete", "drop")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        is_order = clause.firm and clause.opens_with_verb and not (clause.is_conditional or clause.is_about_a_stopgap)
        phrase = _what_comes_or_goes(clause) if is_order else []
        if clause.word and phrase and facts.change.is_small:
            claim = Claim(message, clause, span_over(clause.word, *phrase))
            found = None if _has_a_rule_of_its_own(phrase) else judge_opposite(claim, clause, phrase, facts.change)
            yield found or judge_balance(claim, clause, phrase, facts.change)


def _what_comes_or_goes(clause: Clause) -> list[Token]:
    phrase = clause.object_phrase
    if clause.lemma == "stop" and len(phrase) > 1 and phrase[0].low in english.WRITING.split():
        # With a plain noun at its end, it tells of what the program does.
        return phrase[1:] if phrase[-1].kind != "word" or noun_of(phrase[-1].low) or len(phrase) == 2 else []
    return phrase if clause.lemma in _VERBS and clause.op != "other" else []


def _has_a_rule_of_its_own(phrase: list[Token]) -> bool:
    is_import = phrase[-1].low in ("import", "imports")
    is_file = any(token.kind == "path" and ("." in token.text or not is_import) for token in phrase)
    is_route = any(token.kind == "route" for token in phrase)
    return is_file or is_route or noun_of(phrase[-1].low) in ("test", "dependency", "route")
