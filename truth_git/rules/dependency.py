"""A package with no version: "add uuid as a dependency", "drop lodash", "bump django"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_lock
from truth_git.message.packages import packages_in
from truth_git.message.reader import Message
from truth_git.message.statement import Claim
from truth_git.message.tokens import Token, span_over
from truth_git.message.vocabulary import noun_of
from truth_git.rules.candidate import FITS, Candidate, did_you_mean, holds, mismatch
from truth_git.text.spelling import fold


def claims(message: Message) -> Iterator[Claim[Token]]:
    for clause in message.clauses:
        said = {"add": "added", "remove": "removed"}.get("add" if clause.lemma == "install" else clause.op, "bumped")
        for token in packages_in(clause):
            span = span_over(clause.word, token) if clause.word and clause.object_phrase[:1] == [token] else token.span
            yield Claim(clause, (token,), said, token, span)


def compare(claim: Claim[Token], message: Message, change: Change) -> Candidate | None:
    if not change.manifests:
        return None
    from truth_git.evidence.pins import Pins, packages_moved

    name, said = claim.detail.text, claim.form
    pins = Pins(change, name)
    if pins.fate != "unchanged":
        line = (pins.moved("new") or pins.moved("old"))[0].line
        # An entry that moves to another group or file both comes and goes.
        entries = change.lines_holding(name, [file for file in change.manifests if not is_lock(file.path)])
        is_moved = len({each.side for each in entries if fold(name) in fold(each.code)}) > 1
        if {pins.fate, said} == {"added", "removed"} and not is_moved:
            reason, is_elsewhere = f"{name} is {pins.fate}, not {said}", pins.listed("old") and pins.listed("new")
            return mismatch("opposite", "dependency-opposite", reason, line.cite(), exact=True, several=is_elsewhere)
        step = next(iter(pins.steps_among(change.version_steps)), None)
        if step and step.is_contrary_to(claim.clause.lemma):
            return mismatch("opposite", "version-reversed", str(step), *step.cite(), exact=True)
        return holds(f"dependency-{said}", f"{name} is {said}", line.cite()) if pins.fate == said else FITS
    is_called_one = any(noun_of(word) == "dependency" for word in claim.clause.words)
    if not (pins.listed("new") or is_called_one) or change.lines_holding(name, change.code_files):
        return None
    unnamed = [each for each in packages_moved(change, said) if fold(each.rpartition("/")[2]) not in fold(message.text)]
    if listed := pins.listed("new"):
        reason = f"the entry for {name} does not change"
        found = mismatch("untouched", "dependency-unchanged", reason, listed[0].line.cite(), exact=is_called_one)
    else:
        reason = f"no changed file lists {name}"
        found = mismatch("absent", "dependency-unchanged", reason, change.manifests[0].cite())
    hint = did_you_mean(unnamed[0]) if len(unnamed) == 1 else None
    return found.with_signs(stand_in=unnamed, sole=len(unnamed) == 1).with_hint(hint)
