"""Figures that disagree with themselves: "from 200 ms to 150 ms (50% faster)", "3/4 (90%)"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import against, supported
from truth_git.evidence.facts import Facts
from truth_git.message.languages import english
from truth_git.message.quantities import Quantity, quantity_at, shifted_quantities
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.tokens import Token, count_of
from truth_git.message.vocabulary import ROUGHLY, noun_of, singular, verb_of
from truth_git.report import Evidence

_TRENDS = {word: trend for trend, words in english.TRENDS.items() for word in words.split()}


class Range(NamedTuple):
    low: float
    high: float

    def meets(self, other: Range) -> bool:
        return self.low <= other.high and other.low <= self.high


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        stated = sentence._replace(stance="asserted")
        for first, last, old, new in _shifts(tokens):
            yield from _judge_shift(message, stated, tokens, first, last, old, new)
        for at, token in enumerate(tokens):
            if ratio := re.fullmatch(r"(\d{1,9})/(\d{1,9})", token.text):
                yield _judge_ratio(message, stated, tokens, at, int(ratio[1]), int(ratio[2]))
            elif token.low == "of" and 1 < at < len(tokens) - 1:
                part, whole = count_of(tokens[at - 1 - (tokens[at - 1].low == "out")]), count_of(tokens[at + 1])
                if part is not None and whole:
                    yield _judge_ratio(message, stated, tokens, at + 1, part, whole)


def _shifts(tokens: list[Token]) -> Iterator[tuple[int, int, Quantity, Quantity]]:
    """Each "A → B" and "from A to B" of two quantities, with the indexes of its first and last token."""
    for at, token in enumerate(tokens[:-1]):
        if token.low not in ("→", "to", "vs", "vs.") or at == 0:
            continue
        first = at - 1 if tokens[at - 1].kind == "number" or at < 2 else at - 2
        if tokens[first].kind != "number" or tokens[at + 1].kind != "number":
            continue
        if token.low == "to" and {"from", ":"}.isdisjoint(each.low for each in tokens[max(0, first - 2) : first]):
            continue
        old, new = shifted_quantities(tokens[first : first + 1], tokens[at + 1 : at + 2], tokens)
        in_chain = "→" in [each.low for each in (*tokens[max(0, first - 1) : first], *tokens[at + 2 : at + 3])]
        if old and new and old.dimension == new.dimension and old.value and not in_chain and not (old.sign or new.sign):
            has_word = at + 2 < len(tokens) and tokens[at + 2].kind in ("word", "path") and not tokens[at + 2].grammar
            yield first, at + 1 + has_word, old, new


def _range(quantity: Quantity, scale: int = 0) -> Range:
    """What may have been rounded to it."""
    value, slack = quantity.value, quantity.step / 2
    is_measured = quantity.unit is not None or quantity.step != 1
    if quantity.rough:
        slack = max(slack, value * 0.15)
    elif not is_measured:
        slack = 0
    size = quantity.unit.sizes[min(scale, len(quantity.unit.sizes) - 1)] if quantity.unit else 1
    return Range(max(value - slack, value / 100) * size, (value + slack) * size)


def _remarks(tokens: list[Token], first: int, last: int) -> Iterator[tuple[int, list[Token]]]:
    """The figures that comment on a shift, each with its own words: in the brackets after it, or before its own."""
    # "41s → 33s with -short (20% faster)": a few words may come first.
    opener = next(
        (at for at in range(last + 1, min(last + 5, len(tokens))) if tokens[at].kind not in ("word", "flag")), last + 1
    )
    shift_end, last = last, opener - 1 if opener < len(tokens) and tokens[opener].low == "(" else last
    after = tokens[last + 1 :]
    if after and after[0].low in ("(", ",", "—", "-"):
        end = next((at for at, token in enumerate(after[1:], 1) if token.low in (")", ";", "(")), len(after))
        start = 1
        for at in range(1, end + 1):
            if at == end or after[at].low == ",":
                phrase = after[start:at]
                numbers = [index for index, token in enumerate(phrase) if token.kind == "number"]
                if len(numbers) == 1 and all(token.kind != "arrow" for token in phrase):
                    yield last + 1 + start + numbers[0], phrase
                start = at + 1
    opener = first - 1 - (first > 1 and tokens[first - 1].low == "from")
    closes = bool(after) and after[0].low == ")" and shift_end == last
    if opener > 0 and ((tokens[opener].low == "(" and closes) or (tokens[opener].low == ":" and not after)):
        for at in range(opener - 1, max(-1, opener - 5), -1):
            if tokens[at].kind == "number":
                if (found := quantity_at(tokens, at)) and found.dimension in ("percent", "factor"):
                    yield (
                        at,
                        [
                            token
                            for token in tokens[max(0, at - 3) : opener]
                            if token.low in _TRENDS or token is tokens[at]
                        ],
                    )
                break


def _judge_shift(
    message: Message, sentence: Sentence, tokens: list[Token], first: int, last: int, old: Quantity, new: Quantity
) -> Iterator[Finding | None]:
    written = Evidence(quote=message.text[old.start : new.end])
    befores, afters = [_range(old, scale) for scale in (0, 1)], [_range(new, scale) for scale in (0, 1)]
    before = Range(min(each.low for each in befores), max(each.high for each in befores))
    after = Range(min(each.low for each in afters), max(each.high for each in afters))
    trend = "fall" if after.high < before.low else "rise" if after.low > before.high else ""
    # "A vs B" does not say which came first.
    trend = "" if any(token.low.startswith("vs") for token in tokens[first:last]) else trend
    ratio = Range(after.low / before.high, after.high / before.low)
    subject = {singular(token.low) for token in tokens[: last + 1]}
    for at, phrase in _remarks(tokens, first, last):
        figure = quantity_at(tokens, at)
        others = [
            token
            for token in phrase
            if token.kind != "number" and token.low not in _TRENDS and token.low not in ROUGHLY and not token.grammar
        ]
        said = {_TRENDS[token.low] for token in phrase if token.low in _TRENDS} - {"either"}
        is_difference = (
            figure and figure.dimension == old.dimension != "percent" and (figure.sign or said) and not figure.rough
        )
        if not figure or (not is_difference and any(singular(token.low) not in subject for token in others)):
            continue
        span = min(token.start for token in phrase), max(token.end for token in phrase)
        if figure.dimension in ("percent", "factor"):
            fits, actual = _fits_ratio(
                figure, ratio, before, after, old.dimension == "percent", "fall" in said or figure.sign == "-"
            )
            # A bare share may be of what remains, or of a total that is not given.
            is_bare = not (said or figure.sign or len(phrase) > 1 or at < first)
            if is_bare and not (fits or {_TRENDS.get(token.low) for token in tokens[:first]} & {"fall"}):
                continue
            fits |= is_bare and _range(figure).meets(Range(100 * ratio.low - 1, 100 * ratio.high + 1))
        elif is_difference and (not others or (figure.unit is None and len(others) == 1 and said)):
            gap = Range(
                max(before.low - after.high, after.low - before.high),
                max(before.high - after.low, after.high - before.low),
            )
            fits, actual = (
                _range(figure).meets(gap),
                f"{abs(old.value - new.value):g}" if old.unit == new.unit else "another amount",
            )
        else:
            continue
        said |= {"fall"} if figure.sign == "-" else {"rise"} if figure.sign == "+" else set()
        if old.dimension == "time":
            said = {{"faster": "fall", "slower": "rise"}.get(each, each) for each in said}
        if trend and said & {"fall", "rise"} and trend not in said:
            yield against(
                message, sentence, "outright", span, "direction-differs", f"the figures show a {trend}", written
            )
        elif fits:
            yield supported(span, "arithmetic-holds", "the figures agree with each other", written)
        else:
            reason = f"the figures give {actual}"
            yield against(
                message, sentence, "outright", span, "arithmetic-differs", reason, written, hint=f"write {actual}"
            )
    verb = next(
        (
            token
            for token in reversed(tokens[max(0, first - 6) : first])
            if ((known := verb_of(token.low)) and known.op != "other" and not noun_of(token.low))
            or token.grammar in ("and", "stop")
            or token.low == "("
        ),
        None,
    )
    meant = verb and verb_of(verb.low)
    way = tokens[first - 2].low if first > 1 and tokens[first - 1].low == "from" else ""
    if (
        trend
        and way in ("up", "down")
        and (way == "up") != (trend == "rise")
        and not (verb and tokens[first - 3] is verb)
    ):
        span = tokens[first - 2].start, new.end
        yield against(message, sentence, "outright", span, "direction-differs", f"the figures show a {trend}", written)
    if trend and verb and meant and meant.lemma in ("increase", "raise", "decrease", "reduce", "lower", "drop"):
        between = [token.low for token in tokens[tokens.index(verb) + 1 : first]]
        is_direct = between[-1:] == ["from"] and not {"by", "to", "with", "via", "for"} & set(between)
        is_inverse = {"frequency", "rate", "speed", "priority", "precision", "resolution", "level", "strictness"} & set(
            between
        )
        if is_direct and not is_inverse and (meant.op == "raise") != (trend == "rise"):
            span = verb.start, new.end
            yield against(
                message, sentence, "outright", span, "direction-differs", f"the figures show a {trend}", written
            )


def _fits_ratio(
    figure: Quantity, ratio: Range, before: Range, after: Range, of_rates: bool, is_fall: bool
) -> tuple[bool, str]:
    inverse = Range(1 / ratio.high, 1 / ratio.low if ratio.low else float("inf"))
    middle = (ratio.low + ratio.high) / 2
    slack = figure.step
    if figure.rough or (figure.step == 1 and figure.value % 5 == 0):
        slack = max(slack, figure.value * (0.15 if figure.rough else 0.05))
    said = Range(figure.value - slack, figure.value + slack)
    if figure.dimension == "factor":
        readings = [ratio, inverse, *(Range(each.low - 1, each.high - 1) for each in (ratio, inverse))]
        return any(said.meets(each) for each in readings), f"{max(middle, 1 / middle if middle else 0):.1f}x"
    readings = [Range(*sorted((100 * (each.low - 1), 100 * (each.high - 1)))) for each in (ratio, inverse)]
    # Halving a time is "100% faster", but never "100% less".
    readings = readings[:1] if is_fall and middle < 1 else readings
    if of_rates:
        readings.append(Range(after.low - before.high, after.high - before.low))
    readings += [Range(-each.high, -each.low) for each in readings]
    return any(said.meets(each) for each in readings), f"{abs(middle - 1) * 100:.{0 if abs(middle - 1) > 0.1 else 1}f}%"


def _judge_ratio(
    message: Message, sentence: Sentence, tokens: list[Token], at: int, part: int, whole: int
) -> Finding | None:
    opener = next(
        (index for index in range(at + 1, min(at + 5, len(tokens) - 1)) if tokens[index].low in ("(", "=")), None
    )
    if (
        opener is None
        or not 0 <= part <= whole
        or not whole
        or any(token.kind != "mark" for token in tokens[opener + 2 : opener + 3])
    ):
        return None
    figure = quantity_at(tokens, opener + 1)
    if (
        not figure
        or figure.dimension != "percent"
        or figure.sign
        or any(token.kind != "word" for token in tokens[at + 1 : opener])
    ):
        return None
    share, span = 100 * part / whole, (figure.start, figure.end)
    written = Evidence(quote=tokens[at].text)
    if abs(share - figure.value) <= max(figure.step, figure.value * 0.1 * figure.rough):
        return supported(span, "arithmetic-holds", "the figures agree with each other", written)
    if abs(100 - share - figure.value) <= figure.step:
        return None
    reason = f"{part}/{whole} is {share:.1f}%"
    return against(
        message, sentence, "outright", span, "arithmetic-differs", reason, written, hint=f"write {share:.0f}%"
    )
