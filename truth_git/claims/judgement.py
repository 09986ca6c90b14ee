"""Opinions, such as "much cleaner". They are refused, so that no one takes silence for agreement."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.message.tokens import span_over
from truth_git.message.vocabulary import Phrases
from truth_git.text.languages import english

_JUDGEMENTS = Phrases(english.JUDGEMENTS)


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    for sentence, tokens in message.passages:
        words = [token.low for token in tokens]
        for first, end in _JUDGEMENTS.spans(words) if sentence.stance in ("asserted", "step") else ():
            first -= first > 0 and words[first - 1] in english.INTENSIFIERS.split()
            yield Finding(
                *span_over(*tokens[first:end]), "judgement", "refused", "an opinion, which no evidence can settle"
            )
