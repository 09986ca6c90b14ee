"""A name that the change does nothing to, and what the change has in its place."""

from __future__ import annotations

from functools import partial

from truth_git.evidence.derived import brings_in_a_library, has_most_words_of, may_be_derived
from truth_git.evidence.files import Line, Side
from truth_git.evidence.names import Name
from truth_git.evidence.slips import is_shorthand, is_slip_for
from truth_git.evidence.stand_ins import differs_in_one_word, namesake_of, unmentioned_like
from truth_git.message.statement import Mention
from truth_git.rules.candidate import Candidate, did_you_mean, mismatch
from truth_git.text.spelling import fold


def not_on_a_changed_line(mention: Mention, name: Name, side: Side | None, text: str) -> Candidate:
    """The worst that it can come to, until a search or a parse has shown whether the name is there at all."""
    found = mismatch("untouched", "symbol-untouched", f"{name.written} is on no changed line", name.cite_no_line())
    found = _with_stand_in(found, name, side, text)
    if name.files:
        return found.with_signs(defined=True)._replace(prove=partial(_in_a_changed_file, name, side, found, text))
    absent = found._replace(outcome="absent", rule="symbol-absent", reason=f"{name.written} is in neither tree")
    absent = absent._replace(evidence=(*found.evidence[1:], name.cite_absence()))
    if mention.role in ("old", "new"):
        absent = absent._replace(rule="rename-absent")
    elif "namesake" in found.signs:
        absent = absent._replace(rule="symbol-misnamed")
    nowhere = partial(_nowhere, mention, name, side, absent)

    def elsewhere(line: Line | None) -> Candidate:
        return (stays(name, side, line, text) if line else found).with_signs(far=True)

    def prove() -> Candidate:
        if not (name.in_tree or name.is_in_a_path):
            return nowhere()
        moved = {file.path for file in name.change.files if file.status == "moved"}
        moves = any(line.file.path in moved for line in name.in_tree)
        return elsewhere(name.declaration_in_tree).with_signs(moves=moves)

    def foresee() -> tuple[Candidate, ...]:
        declaration = Line(name.change.unchanged_file(""), "new", 1, "")
        return nowhere(), elsewhere(None), elsewhere(declaration).with_signs(defined=True)

    return absent._replace(prove=prove, foresee=foresee)


def _with_stand_in(found: Candidate, name: Name, side: Side | None, text: str) -> Candidate:
    change = name.change
    twin, others = namesake_of(change, name.text, text), unmentioned_like(change, name.text, text, side)
    meant = twin or (others[0] if len(others) == 1 else None)
    found = found._replace(evidence=(*found.evidence, meant.line.cite()) if meant else found.evidence)
    return found._replace(hint=did_you_mean(meant and meant.name), unstaged=partial(_unstaged, name)).with_signs(
        namesake=twin,
        twin=twin and differs_in_one_word(name.text, twin.name),
        twin_declared=twin and twin.is_declared,
        slip=twin and is_slip_for(name.text, twin.name),
        shorthand=twin and (is_shorthand(name.text, twin.name) or is_shorthand(twin.name, name.text)),
        stand_in=others,
        sole=len(others) == 1,
        its_words=has_most_words_of(change, name.text),
        # A method can go to another class with no line of it changing.
        moves=side and name.owners and name.files,
    )


def _unstaged(name: Name) -> str | None:
    from truth_git.evidence.unstaged import unstaged_word

    return unstaged_word(name.change, name.text)


def _in_a_changed_file(name: Name, side: Side | None, found: Candidate, text: str) -> Candidate:
    if not name.definitions:
        return found
    defined = name.definitions[0]
    # What a function does can change through what it calls.
    headers = (row for file in name.change.code_files for row in file.headers)
    is_tied = any(len(word) > 5 and f"{word}(" in defined.source for row in headers for word in _called_in(row))
    return stays(name, side, defined.line, text).with_signs(edited=name.edit_inside, indirect=is_tied)


def _called_in(row: str) -> list[str]:
    return [piece.rpartition(" ")[2] for piece in row.split("(")[:-1]]


def _nowhere(mention: Mention, name: Name, side: Side | None, absent: Candidate) -> Candidate:
    change = name.change
    # Data that is too large to read may hold it too.
    data = [file for file in change.files if file.is_data]
    is_in_data = any(
        fold(name.text) in file.in_patch or file.content("new" if file.new_path else "old") is None for file in data
    )
    # A library may bring a flag or a header with it, but a function that is said to be added is the project's own.
    is_own = side == "new" and (mention.token.called or mention.noun in ("function", "type", "test"))
    return absent.with_signs(
        exact=side and (mention.token.called or mention.noun),
        derived=may_be_derived(change, name.text),
        library=not is_own and brings_in_a_library(change),
        written=is_in_data,
    )


def stays(name: Name, side: Side | None, line: Line, text: str) -> Candidate:
    rule, reason = {
        "new": ("symbol-existed", f"{name.written} was already there"),
        "old": ("symbol-remains", f"{name.written} is still there"),
        None: ("symbol-untouched", f"no line of {name.written} changes"),
    }[side]
    is_defined = bool(name.definitions) or name.is_declared_on(line)
    moves = any(file.status == "moved" for file in name.files)
    return _with_stand_in(
        mismatch("untouched", rule, reason, line.cite(), defined=is_defined, moves=moves), name, side, text
    )
