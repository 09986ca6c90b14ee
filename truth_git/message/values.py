"""Reading "NAME to VALUE", "NAME=VALUE", "NAME (default VALUE)" and "enable NAME"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.message.quantities import Quantity, is_only_a_part, quantity_at, quantity_of, shifted_quantities
from truth_git.message.statement import Clause, Mention, Shift
from truth_git.message.tokens import Span, Token, span_over, tokens_of
from truth_git.message.vocabulary import noun_of

_KEYS = ("name", "flag")
_SETTERS = ("set", "raise", "lower", "edit")
_SWITCH_WORDS = ("true", "false", "on", "off")
_LINKS = ("default", "defaults", "defaulting", "=", "is")
_SMALL_WORDS = (*_LINKS, "value", "set", "now", "to", "of", "(", ",", ":")


class Value(NamedTuple):
    text: str
    quantity: Quantity | None
    #: Whether it is meant to the letter, unlike "the default", "about 5" or "1 in 10".
    is_exact: bool
    span: Span


class Setting(NamedTuple):
    clause: Clause
    name: str
    old: Value | None
    new: Value
    span: Span

    @property
    def is_plain_word(self) -> bool:
        return self.name.isalpha() and self.name[1:].islower()


def _value(token: Token, quantity: Quantity | None, clause: Clause) -> Value:
    is_exact = token.marked or token.kind not in ("word", "name") or "-" in token.text or token.low in _SWITCH_WORDS
    if quantity:
        has_unknown_unit = token.kind == "number" and token.text[-1].isalpha() and not quantity.unit
        is_relative = quantity.dimension == "factor" or quantity.step >= 1000 or has_unknown_unit
        is_exact = not (quantity.rough or is_relative or is_only_a_part(token, clause.tokens))
    return Value(token.text, quantity, is_exact, (token.start, quantity.end if quantity else token.end))


def settings_in(clause: Clause) -> Iterator[Setting]:
    found = [_shifted(shift) for shift in clause.shifts if not shift.is_contrast]
    found += [_switched(clause), _raised_or_lowered(clause)]
    for mention in clause.mentions:
        if mention.role != "old" and mention.token.kind in ("assignment", "flag") and re.search("[=:]", mention.text):
            found.append(_assigned(mention))
        elif mention.token.kind in _KEYS:
            found.append(_stated(mention))
    return filter(None, found)


def _raised_or_lowered(clause: Clause) -> Setting | None:
    """ "Increase MAX_RETRIES", where the value is only "more" or "less"."""
    phrase = clause.object_phrase if clause.lemma in ("increase", "raise", "decrease", "reduce", "lower") else []
    if len(phrase) != 1 or not clause.word or not _may_be_key(phrase[0]) or clause.shifts:
        return None
    span = span_over(clause.word, phrase[0])
    return Setting(
        clause, phrase[0].text, None, Value("more" if clause.op == "raise" else "less", None, True, span), span
    )


def _may_be_key(token: Token) -> bool:
    return token.kind in _KEYS or (
        token.kind == "word" and not token.grammar and len(token.text) > 2 and token.text.isascii()
    )


def _assigned(mention: Mention) -> Setting | None:
    token, clause = mention.token, mention.clause
    name, value = [*re.split(r" ?= ?|: ", token.text, maxsplit=1), ""][:2]
    if clause.op in ("remove", "strip") or (value.isupper() and value.isalpha()):
        return None
    if not (re.fullmatch(r"-*[\w.-]+", name) and re.fullmatch(r"""["']?[\w.%/-]+["']?""", value)):
        return None
    inner = tokens_of(value.strip("\"'"), 0, len(value))
    quantity = quantity_at(inner, 0) if len(inner) == 1 and inner[0].kind == "number" else None
    return Setting(clause, name, None, Value(value, quantity, True, token.span), token.span)


def _key_of(shift: Shift) -> Token | None:
    """The last name before the shift, with nothing but small words between; or else the verb's one-word object."""
    clause = shift.clause
    before = [token for token in (*shift.topic, *shift.old[:-1]) if token is not clause.word]
    if clause.previous and not clause.previous.word and not any(token.kind != "mark" for token in before):
        before = clause.previous.tokens
    content = [token for token in before if token.kind != "mark" and not token.grammar]
    for at, token in reversed(list(enumerate(before))):
        if token.kind in _KEYS or (
            content == [token] and _may_be_key(token) and (clause.op in _SETTERS or token.text.isupper())
        ):
            is_a_place = at > 0 and before[at - 1].grammar == "preposition" and before[at - 1].low != "of"
            return None if is_a_place else token
        is_small = token.grammar or token.kind == "mark" or token.low in _SMALL_WORDS or noun_of(token.low)
        if not is_small or token.grammar == "and":
            return None
    return None


def _shifted(shift: Shift) -> Setting | None:
    clause, key = shift.clause, _key_of(shift)
    if key is None or shift.new[0].kind == "version" or clause.op in ("rename", "move"):
        return None
    before, after = shifted_quantities(shift.old, shift.new, clause.tokens)
    if not after and (len(shift.new) > 1 or len(shift.old) > 1):
        return None
    old = _value(shift.old[-1], before, clause) if shift.old and (before or not after) else None
    if before and old:
        old = old._replace(span=(before.start, before.end))
    new = _value(shift.new[0], after, clause)
    return Setting(clause, key.text, old, new, (key.start, new.span[1]))


def _switched(clause: Clause) -> Setting | None:
    """ "Enable dark_mode", "turn off debug mode"."""
    if not clause.word or (clause.op not in ("enable", "disable") and clause.lemma != "turn"):
        return None
    state = {"enable": "on", "disable": "off"}.get(clause.op) or next(
        (word for word in clause.words if word in ("on", "off")), ""
    )
    after = clause.tokens[clause.tokens.index(clause.word) + 1 :]
    named = [
        token
        for token in after
        if token.grammar != "determiner" and token.low not in ("on", "off") and not noun_of(token.low)
    ]
    is_whole = bool(named) and (len(named) == 1 or (named[0].kind in _KEYS and bool(named[1].grammar)))
    if not state or not is_whole or not _may_be_key(named[0]):
        return None
    span = span_over(clause.word, named[0])
    return Setting(clause, named[0].text, None, Value(state, None, True, span), span)


def _stated(mention: Mention) -> Setting | None:
    """ "X defaults to 5", "X is now 5", "X = 5"; and "X sets the batch (default: 32)" where X is the only name."""
    clause, tokens, words = mention.clause, mention.clause.tokens, mention.clause.words
    is_sole = sum(each.token.kind in _KEYS for each in clause.mentions) == 1 and (mention.head or mention.index < 3)
    aside = next(
        (at for at in range(mention.index + 1, len(words)) if words[at - 1 : at + 1] == ["(", "default"]), None
    )
    first = aside if is_sole and aside else mention.index + 1
    is_linked = False
    for token in tokens[first : first + 7]:
        quantity = quantity_of(token, tokens) if token.kind == "number" else None
        is_number = quantity is not None and (not quantity.noun or first == aside)
        is_literal = is_number or token.text.lower() in _SWITCH_WORDS[:2] or (token.marked and token.kind == "version")
        if is_linked and is_literal and token not in clause.shifted:
            value = _value(token, quantity, clause)
            start = tokens[first].start if first == aside else mention.token.start
            return Setting(clause, mention.text, None, value, (start, value.span[1]))
        is_linked |= token.low in _LINKS
        if token.low not in _SMALL_WORDS and not noun_of(token.low):
            return None
    return None
