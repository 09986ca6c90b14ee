"""The wording of a claim, as the short strings that the first table has weights for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from truth_git.message.reader import Message
from truth_git.message.statement import Claim, Clause, Mention
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of
from truth_git.text.spelling import parts_of

_MOST_WORDS = 16
_FIRST_PERSON = ("i", "we", "i've", "we've", "have", "also", "then")


def features_of(kind: str, claim: Claim[Any], message: Message) -> list[str]:
    """Those that say most count twice: for all kinds, so that a rare kind learns from the others, and for this one."""
    clause, tokens = claim.clause, claim.clause.passage
    line = clause.line
    # An agent's "I added X" is a commit's "- added X".
    if message.genre == "reply":
        skipped = next(at for at, token in enumerate(tokens) if token.low not in _FIRST_PERSON or token in claim.tokens)
        tokens, line = tokens[skipped:], "item" if line == "paragraph" else line
    first, last = tokens.index(claim.tokens[0]), tokens.index(claim.tokens[-1])
    mention = next((each for each in clause.mentions if each.token is claim.tokens[0]), None)
    close = [
        *_shape(claim.tokens),
        *_neighbours(tokens, first, last),
        *_grammar(clause, mention, line, first),
        f"plain {loose_words(claim, tokens)} {line}",
    ]
    own = f"{kind} {claim.form}"
    shared = [*close, *_sentence(tokens, first), *_context(clause, message, line)]
    return [kind, own, *shared, *(f"{own}: {each}" for each in close)]


def loose_words(claim: Claim[Any], tokens: list[Token]) -> int:
    """How many words of the sentence, up to four, are neither the claim's own, nor its verb, nor grammar."""
    loose = (each for each in tokens if each.kind == "word" and not (each.grammar or noun_of(each.low)))
    return min(4, sum(each not in claim.tokens and each is not claim.clause.word for each in loose))


def _word(token: Token) -> str:
    return token.low if token.kind in ("word", "mark", "arrow") else f"<{token.kind}>"


def _size(number: int) -> int:
    return min(number.bit_length(), 9)


def _shape(own: tuple[Token, ...]) -> Iterator[str]:
    token = own[0]
    outline = re.sub(r"(.)\1+", r"\1", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub(r"\d", "0", token.text))))
    parts = parts_of(token.text) or [""]
    yield f"shape {token.kind} {token.marked} {token.called} {bool(token.method)}"
    yield f"spelled {outline[:7]} {token.marked}"
    yield f"parts {token.kind} {min(len(parts), 5)} {token.text.isupper()}"
    yield f"is {token.text.lower()[:24]}"
    yield f"starts {parts[0]}"
    yield f"ends {parts[-1]}"
    yield from (f"own {_word(each)}" for each in own[1:6])
    yield f"own {' '.join(each.kind for each in own[:5])}"


def _neighbours(tokens: list[Token], first: int, last: int) -> Iterator[str]:
    before = [*map(_word, reversed(tokens[max(0, first - 4) : first])), "^", "", "", ""][:4]
    after = [*map(_word, tokens[last + 1 : last + 4]), "$", "", ""][:3]
    yield from (f"before{at} {word}" for at, word in enumerate(before, 1) if word)
    yield from (f"after{at} {word}" for at, word in enumerate(after, 1) if word)
    yield f"before {before[1]} {before[0]}"
    yield f"after {after[0]} {after[1]}"
    yield f"between {before[0]} {after[0]}"


def _grammar(clause: Clause, mention: Mention | None, line: str, first: int) -> Iterator[str]:
    role = f"{mention.role} {mention.head}" if mention else ""
    yield f"role {clause.op} {role}"
    yield f"verb {clause.lemma} {role}"
    yield f"form {clause.form} {clause.is_main} {clause.previous is None} {line}"
    yield f"stance {clause.sentence.stance} {line}"
    yield f"place {_size(first)} {line}"
    yield f"opens {_word(clause.tokens[0])} {clause.is_main}"
    if clause.following:
        yield f"next {_word(clause.following.tokens[0])}"
    if mention:
        yield f"noun {mention.noun} {mention.action}"
        yield f"apart {mention.aside} {mention.detached} {min(3, len(clause.having(mention.role)))}"


def _sentence(tokens: list[Token], first: int) -> Iterator[str]:
    yield f"first {_word(tokens[0])}"
    yield f"first {_word(tokens[0])} {_size(first)}"
    yield f"length {_size(len(tokens))}"
    words = dict.fromkeys(each.low for each in tokens[max(0, first - _MOST_WORDS) :] if each.kind == "word")
    yield from (f"word {word}" for word in list(words)[:_MOST_WORDS])


def _context(clause: Clause, message: Message, line: str) -> Iterator[str]:
    is_last_step = clause.sentence.start >= message.last_step_start
    yield f"series {message.series} {line}"
    yield f"squash {message.is_squash} {is_last_step} {line}"
    yield f"type {message.type} {line == 'subject'}"
    yield f"message {_size(len(message.text) // 100)} {message.is_merged}"
    yield f"list {_size(len(clause.siblings))} {clause.lead.op if clause.lead else None}"
    yield from (f"heading {word}" for word in re.findall("[a-z]+", clause.sentence.heading)[:8])
    if line != "subject":
        yield from (f"subject {word}" for word in re.findall("[a-z]+", message.subject.lower())[:3])
