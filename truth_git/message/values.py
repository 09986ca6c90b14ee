"""Reading "NAME to VALUE", "NAME=VALUE", "NAME (default VALUE)" and "enable NAME"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.message.quantities import Quantity, quantity_at, quantity_of, shifted_quantities
from truth_git.message.statement import Clause, Mention, Shift
from truth_git.message.tokens import Token, tokens_of
from truth_git.message.vocabulary import noun_of

_KEYS = ("name", "flag")
_ORDERS = ("set", "raise", "lower", "edit", "enable", "disable")
_SWITCH_WORDS = ("true", "false", "on", "off")


class Value(NamedTuple):
    text: str
    quantity: Quantity | None
    #: Whether it is meant to the letter, unlike "the default" or "empty".
    is_exact: bool
    span: tuple[int, int]


class Setting(NamedTuple):
    clause: Clause
    name: str
    old: Value | None
    new: Value
    span: tuple[int, int]

    @property
    def is_order(self) -> bool:
        """Whether the clause says that the value is given by this change, and does not merely cite it."""
        clause, verb = self.clause, self.clause.verb
        is_default = "default" in clause.words and bool(clause.op or clause.siblings or clause.previous)
        return (
            clause.op in (*_ORDERS, "add", "now")
            or bool(verb and verb.form == "base" and verb.op in ("bring", "other"))
            or self.old is not None
            or is_default
        )

    @property
    def is_plain_order(self) -> bool:
        word = self.clause.word
        return self.clause.op in _ORDERS[:4] and word is not None and self.clause.firm and self.new.quantity is not None


def _value(token: Token, quantity: Quantity | None) -> Value:
    is_exact = token.marked or token.kind != "word" or "-" in token.text or token.low in _SWITCH_WORDS
    return Value(token.text, quantity, is_exact, (token.start, quantity.end if quantity else token.end))


def settings_in(clause: Clause) -> Iterator[Setting]:
    for shift in clause.shifts:
        if not shift.is_contrast and (setting := _shifted(shift)):
            yield setting
    for mention in clause.mentions:
        token = mention.token
        if (
            token.kind in ("assignment", "flag")
            and mention.role != "shifted"
            and clause.op not in ("remove", "shed")
            and not mention.aside
        ):
            name, value = [*re.split(r" ?= ?|: ", token.text, maxsplit=1), ""][:2]
            is_placeholder = value.isupper() and value.isalpha()
            if (
                not is_placeholder
                and re.fullmatch(r"-*[\w.-]+", name)
                and re.fullmatch(r"""["']?[\w.%/-]+["']?""", value)
            ):
                inner = tokens_of(value.strip("\"'"), 0, len(value))
                quantity = quantity_at(inner, 0) if len(inner) == 1 and inner[0].kind == "number" else None
                span = token.start, token.end
                yield Setting(clause, name, None, Value(value, quantity, True, span), span)
        elif token.kind in _KEYS and (setting := _stated(mention)):
            yield setting


def key_of(shift: Shift) -> Token | None:
    """The name whose value shifts: the last one before it, with nothing but small words between."""
    before = [*shift.topic, *shift.old[:-1]]
    for token in reversed(before):
        if token.kind in _KEYS:
            return token
        is_small = token.grammar or token.kind == "mark" or token is shift.clause.word or noun_of(token.low)
        if not (is_small or token.low in ("default", "value", "set", "defaults")) or token.grammar == "and":
            return None
    previous = shift.clause.previous
    labels = [label.token for label in previous.mentions] if previous and not previous.word else []
    return labels[0] if len(labels) == 1 and labels[0].kind in _KEYS else None


def _shifted(shift: Shift) -> Setting | None:
    key = key_of(shift)
    at = shift.clause.tokens.index(key) if key in shift.clause.tokens else 0
    if key is None or shift.new[0].kind == "version" or shift.clause.op in ("rename", "move"):
        return None
    if at and shift.clause.tokens[at - 1].grammar == "preposition" and shift.clause.tokens[at - 1].low != "of":
        return None
    before, after = shifted_quantities(shift.old, shift.new, shift.clause.tokens)
    if not after and (len(shift.new) > 1 or len(shift.old) > 1):
        return None
    old = _value(shift.old[-1], before) if shift.old and (before or not after) else None
    if before and old:
        old = old._replace(span=(before.start, before.end))
    new = _value(shift.new[0], after)
    return Setting(shift.clause, key.text, old, new, (key.start, new.span[1]))


def _stated(mention: Mention) -> Setting | None:
    """ "X defaults to 5", "X (default: 5)", "X is now 5", "X = 5", "disable X"."""
    clause, tokens = mention.clause, mention.clause.tokens
    if clause.op in ("enable", "disable") and mention.role == "object" and mention.head and clause.word:
        span = min(clause.word.start, mention.token.start), max(clause.word.end, mention.token.end)
        return Setting(
            clause, mention.text, None, Value("on" if clause.op == "enable" else "off", None, True, span), span
        )
    linked = False
    # "X sets the batch (default: 32)": with one name in the clause, the default is its own.
    is_sole = sum(each.token.kind in _KEYS for each in clause.mentions) == 1 and mention.head
    default = next(
        (
            at
            for at in range(mention.index + 1, len(tokens))
            if tokens[at].low == "default" and tokens[at - 1].low == "("
        ),
        None,
    )
    first = default if is_sole and default else mention.index + 1
    for token in tokens[first : first + 7]:
        quantity = quantity_of(token, tokens) if token.kind == "number" else None
        if linked and ((quantity and (not quantity.noun or first == default)) or token.low in _SWITCH_WORDS[:2]):
            value = _value(token, quantity)
            is_shifted = any(token in (*shift.old, *shift.new) for shift in clause.shifts)
            return (
                None
                if is_shifted
                else Setting(
                    clause, mention.text, None, value, (tokens[first - (first != default)].start, value.span[1])
                )
            )
        linked |= token.low in ("default", "defaults", "defaulting", "=", "is")
        if not (
            token.low in ("default", "defaults", "defaulting", "=", "is", "now", "to", "of", "(", ",", ":")
            or noun_of(token.low)
        ):
            return None
    return None
