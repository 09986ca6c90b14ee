"""One name, wording or file that becomes another: renamed, moved, replaced, "A → B", "B instead of A"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.evidence.names import split_qualified
from truth_git.evidence.swaps import Flow, swap_between, swap_in_place
from truth_git.message.reader import Message
from truth_git.message.shifts import key_token, moves_in
from truth_git.message.statement import Claim, Shift
from truth_git.message.tokens import MENTIONS, Token, span_over
from truth_git.message.vocabulary import noun_of
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch


def claims(message: Message) -> Iterator[Claim[Shift]]:
    for clause in message.clauses:
        for form, shifts in (("", clause.shifts), ("move", moves_in(clause))):
            for shift in (shift for shift in shifts if shift.old):
                tokens = tuple(sorted({*shift.old, *shift.new}, key=lambda token: token.start))
                yield Claim(clause, tokens, "contrast" if shift.is_contrast else form, shift, span_over(*tokens))


def compare(claim: Claim[Shift], message: Message, change: Change) -> Candidate | None:
    shift = claim.detail
    old, new = key_token(shift.old, nearest=-1), key_token(shift.new, nearest=0)
    if old and new and (claim.form == "move" or old.kind == new.kind == "path"):
        from truth_git.rules.move import compare_move

        if (found := compare_move(old.text, new.text, change)) or claim.form == "move":
            return found
    readings = [(*ends, is_exact) for ends, is_exact in _readings(shift, old, new, message.text).items()]
    flows = [(Flow(change, before, after), Flow(change, after, before), exact) for before, after, exact in readings]
    for went, came, is_exact in flows:
        if swap := swap_between(went, came):
            is_sure = is_exact or (len(claim.tokens) <= 4 and swap_in_place(went, came))
            return holds("renamed", f"{went.text} gives way to {came.text}", *swap.cite()) if is_sure else FITS
    return next(filter(None, (_reversed(*each) for each in flows)), None)


def _reversed(went: Flow, came: Flow, is_exact: bool) -> Candidate | None:
    swap = swap_between(came, went)
    in_place = swap and swap_in_place(came, went)
    return swap and mismatch(
        "opposite",
        "rename-reversed",
        f"{came.text} gives way to {went.text}, not the other way",
        *(in_place or swap).cite(),
        in_place=in_place,
        exact=is_exact,
        its_words=went.on("new") and came.on("old") and not in_place,
        one_way=not (went.on("old") or came.on("new")),
        in_prose=not swap.added.file.is_code or not swap.added.code,
    )


def _readings(shift: Shift, old: Token | None, new: Token | None, text: str) -> dict[tuple[str, str], bool]:
    """How the two ends may be written in the diff, and whether that is their own spelling. The most exact first."""
    guesses: dict[tuple[str, str], bool] = {}
    if old and new:
        is_exact = shift.clause.op == "rename" or {old.kind, new.kind} <= MENTIONS
        whole = tuple(text[slice(*token.span)].strip("`\"'") for token in (old, new))
        for before, after in (whole, (_bare(old), _bare(new)), (_core(old), _core(new))):
            guesses.setdefault((before, after), is_exact)
    olds, news = ([_bare(token) for token in end if not noun_of(token.low)] for end in (shift.old, shift.new))
    for pair in ((before, after) for before in olds for after in news if before not in news and after not in olds):
        guesses.setdefault(pair, False)
    return {ends: is_exact for ends, is_exact in guesses.items() if all(ends) and ends[0] != ends[1]}


def _bare(token: Token) -> str:
    return token.text.removeprefix("~/").strip("/") if token.kind == "path" else token.text


def _core(token: Token) -> str:
    if token.kind == "assignment":
        return token.text.rpartition("=")[2].strip(" \"'")
    return split_qualified(token.text)[-1] if token.kind == "name" else token.text.lstrip("-@")
