"""A package with no version: "add uuid as a dependency", "drop lodash", "bump django"."""

from __future__ import annotations

import re

from truth_git.claims.claim import Claim, did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_lock
from truth_git.evidence.pins import Pins, packages_only_on
from truth_git.evidence.spelling import fold, parts_of
from truth_git.evidence.versions import numbers_of, version_steps
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token, span_over
from truth_git.message.vocabulary import noun_of


def judge_package(message: Message, clause: Clause, token: Token, change: Change) -> Finding | None:
    follows_verb = clause.word is not None and clause.object_phrase[:1] == [token]
    claim = Claim(message, clause, span_over(clause.word, token) if clause.word and follows_verb else token.span)
    pins, name = Pins(change, token.text), token.text
    said = (
        "added" if clause.op == "add" or clause.lemma == "install" else "removed" if clause.op == "remove" else "bumped"
    )
    if not pins.declared["old"] and not pins.declared["new"]:
        return _never_listed(claim, clause, token, change) if said == "added" else None
    if pins.fate == "unchanged":
        return judge_stays(claim, clause, pins) if said == "bumped" else _still_listed(claim, clause, pins, said)
    came, went = pins.moved("new"), pins.moved("old")
    evidence = (came or went)[0].line.cite()
    if pins.fate == "bumped" and came and went and came[0].versions[:1] and went[0].versions[:1]:
        old, new = went[0].versions[0], came[0].versions[0]
        if old != new and clause.lemma == ("downgrade" if numbers_of(new) > numbers_of(old) else "upgrade"):
            return claim.against("witness", "version-reversed", f"{name} goes from {old} to {new}", evidence)
    if pins.fate == said:
        return claim.supported(f"dependency-{said}", f"{name} is {said}", evidence)
    if {pins.fate, said} == {"added", "removed"}:
        proof = proof_if(not (pins.listed("old") and pins.listed("new")))
        return claim.against(proof, "dependency-opposite", f"{name} is {pins.fate}, not {said}", evidence)
    return None


def _is_called_a_dependency(clause: Clause) -> bool:
    return any(noun_of(word) == "dependency" for word in clause.words)


def _stand_in(claim: Claim, change: Change, said: str) -> str | None:
    """A package that really comes, or goes, and that the text never mentions."""
    named = fold(claim.message.text)
    moved = packages_only_on(change, "new" if said == "added" else "old")
    return next((name for name in moved if fold(name.rpartition("/")[2]) not in named), None)


def _never_listed(claim: Claim, clause: Clause, token: Token, change: Change) -> Finding | None:
    """In "add a logging dependency" the word only describes it, so a plain word is at most doubted."""
    is_whole = [each for each in clause.object_phrase if noun_of(each.low) != "dependency"] == [token]
    if not is_whole or not _is_called_a_dependency(clause) or change.files_holding(token.text):
        return None
    # `redux-toolkit` is what people call @reduxjs/toolkit.
    if all(any(word in file.folded_patch for file in change.code_files) for word in parts_of(token.text)):
        return None
    rival = _stand_in(claim, change, "added")
    is_described = not token.marked and not re.search(r"[\d@/_.]", token.text)
    if not rival or (is_described and token.low.endswith(("ing", "ed", "al", "dev", "test"))):
        return None
    reason, evidence = f"no changed file lists {token.text}; the change adds {rival}", change.manifests[0].cite()
    return claim.against(
        proof_if(not is_described, "outcome"), "dependency-unchanged", reason, evidence, hint=did_you_mean(rival)
    )


def _still_listed(claim: Claim, clause: Clause, pins: Pins, said: str) -> Finding | None:
    change, listed = pins.change, pins.listed("new")
    is_all_that_is_said = len(clause.tokens) == 2 and _stand_in(claim, change, said)
    if (
        not listed
        or not (_is_called_a_dependency(clause) or is_all_that_is_said)
        or change.lines_holding(pins.name, change.code_files)
    ):
        return None
    reason = f"{pins.name} is {'already' if said == 'added' else 'still'} listed"
    # A new heading above it makes it a dependency of one platform, or of the tests.
    is_regrouped = any(line.text.startswith("[") for line in listed[0].line.file.added)
    return claim.against(proof_if(not is_regrouped), "dependency-unchanged", reason, listed[0].line.cite())


def judge_stays(claim: Claim, clause: Clause, pins: Pins) -> Finding | None:
    """A manifest that lists the package changes, but no entry for it does."""
    change, pin = pins.change, pins.declared["new"][0]
    steps = version_steps(change)
    # A new major version of a Go module is a new name.
    written = change.lines_holding(
        re.sub(r"/v\d+$", "", pins.name), [file for file in change.code_files if not is_lock(file.path)]
    )
    is_unread = any(is_lock(file.path) and not file.manifest("new") for file in change.files)
    if is_unread or not pin.versions or any(line.side == "new" for line in written) or any(map(pins.is_near, steps)):
        return None
    # "Update eslint" may be about its settings, unless another package is what moves.
    is_about_versions = (
        clause.op in ("raise", "lower") or bool(clause.shifts) or (len(clause.tokens) == 2 and bool(steps))
    )
    reason = f"{pins.name} stays at {pin.versions[0]}"
    return claim.against("witness", "dependency-unchanged", reason, pin.line.cite()) if is_about_versions else None
