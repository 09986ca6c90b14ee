"""A piece of code that is quoted with a value in it: `retries: 3`, VARCHAR(32), ubuntu:24.04."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.message.reader import Message
from truth_git.message.statement import Claim
from truth_git.message.tokens import Token
from truth_git.rules.candidate import FITS, Candidate, did_you_mean, holds, mismatch


def claims(message: Message) -> Iterator[Claim[str]]:
    for clause in (clause for clause in message.clauses if clause.op not in ("remove", "strip", "revert")):
        olds = {token for shift in clause.shifts for token in shift.old}
        for token in clause.tokens:
            if _is_code(token) and token not in olds:
                text = message.text[slice(*token.span)]
                # A digit in the name of a function is no value.
                values = text.partition("(")[2] if token.called else text
                # A bound, such as `redis<3`, stands beside other bounds.
                has_value = re.search(r"(?<![a-z\d])(?:\d|true|false)", values.lower()) and not re.search("<|!=", text)
                if has_value and re.search("[A-Za-z]{2}", text):
                    yield Claim(clause, (token,), "", text, token.span)


def _is_code(token: Token) -> bool:
    if token.kind == "word":
        return token.text[-1].isdigit() and bool(re.fullmatch(r"[a-z][\w.-]*[a-z](?::\d|-\d+\.)[\d.-]*", token.text))
    is_short = token.kind == "quote" and len(token.text.split()) <= 4
    return token.kind == "assignment" or token.called or is_short or (token.kind == "flag" and "=" in token.text)


def compare(claim: Claim[str], message: Message, change: Change) -> Candidate | None:
    from truth_git.evidence.fragments import Fragment, in_new_code

    fragment = Fragment(claim.detail)
    variants = fragment.variants_in(change) if fragment.values and fragment.words else []
    written = in_new_code(variants, change)
    same = [each for each in variants if fragment.fits(each.values)]
    if same and all(each.line.side == "new" for each in same) and same[0] in written:
        return holds("value-set", f"the change writes {same[0].text}", same[0].line.cite())
    others = [each for each in written if not Fragment(each.text).stands_in(claim.clause.sentence.text)]
    if any(each.line.side == "new" for each in same) or not others:
        return FITS if same else None
    found = others[0]
    differing = [ours for ours, theirs in zip(fragment.values, found.values, strict=True) if ours != theirs]
    return mismatch(
        "differs",
        "value-differs",
        f"the change writes {found.text}",
        found.line.cite(),
        several=len({each.values for each in others}) > 1 or len(differing) > 1,
        written=bool(same) or fragment.stands_in(found.line.file.text("new")),
        told=found.text in message.text,
        in_place=any(each.line.side == "old" for each in variants),
    ).with_hint(did_you_mean(found.text))
