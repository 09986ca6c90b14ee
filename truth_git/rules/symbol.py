"""A name that is added, removed, edited or used: a function, type, field, flag, variable or key."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line, Side, opposite
from truth_git.evidence.names import Name
from truth_git.evidence.paths import is_test
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Claim, Mention, claim_of
from truth_git.message.tokens import name_in
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch

SIDE_OF: dict[str, Side] = {"add": "new", "remove": "old"}
DONE = {"new": "added", "old": "removed"}


def claims(message: Message) -> Iterator[Claim[Mention]]:
    for mention in (mention for mention in message.mentions if name_in(mention.token)):
        # What stands in quotation marks is a name only as the outcome of a rename.
        if mention.token.kind != "quote" or mention.role == "new" or message.text[mention.token.start] == "`":
            yield claim_of(mention)


def compare(claim: Claim[Mention], message: Message, change: Change) -> Candidate:
    mention, side = claim.detail, SIDE_OF.get(claim.form)
    name = Name(change, name_in(mention.token) or "")
    if not name.lines:
        if name.is_spelled_otherwise:
            return FITS
        if name.edit_under_header and not side:
            return _edited(mention, name, name.edit_under_header)
        from truth_git.rules.missing import not_on_a_changed_line

        found = not_on_a_changed_line(mention, name, side, message.text)
        return found._replace(prove=partial(_unless_edited, mention, name, found)) if name.files and not side else found
    found = _comes_or_goes(mention, name, side, message.text) if side else _is_cited(mention, name)
    return found if found.is_mismatch or _is_all_there(mention, name, message) else FITS


def _unless_edited(mention: Mention, name: Name, found: Candidate) -> Candidate | None:
    return _edited(mention, name, name.edit_inside) if name.edit_inside else found.prove() if found.prove else found


def _edited(mention: Mention, name: Name, line: Line) -> Candidate:
    is_the_place = not (mention.aside or mention.clause.is_negated or _has_value(mention)) and name.fits_owner(
        line.file
    )
    return holds("symbol-edited", f"a line within {name.written} changes", line.cite()) if is_the_place else FITS


def _is_cited(mention: Mention, name: Name) -> Candidate:
    """No verb says that it comes or goes."""
    # In "remove the `flush` check", something about it does.
    side = SIDE_OF.get(mention.clause.op) if mention.role == "object" else None
    if side and not name.in_code(side) and name.in_code(opposite(side)):
        return _goes_the_other_way(name, side)
    if mention.role == "old" or mention.clause.op in ("remove", "strip", "revert") or mention.clause.is_negated:
        return _edited(mention, name, name.edit_under_header) if name.edit_under_header else FITS
    if line := name.declaration_only_on("new"):
        return holds("symbol-added", f"{name.written} is newly defined", line.cite())
    if line := name.edit_under_header or next(filter(name.is_declared_on, name.in_code("new")), None):
        return _edited(mention, name, line)
    line = name.growth("new") if mention.clause.op and mention.role in ("object", "with", "new") else None
    if line and not name.in_code("old") and not is_test(line.file.path):
        return holds("symbol-used", f"the code newly uses {name.written}", line.cite())
    return FITS


def _comes_or_goes(mention: Mention, name: Name, side: Side, text: str) -> Candidate:
    rule, other = f"symbol-{DONE[side]}", opposite(side)
    if line := name.declaration_only_on(side):
        return holds(rule, f"{name.written} is {'newly' if side == 'new' else 'no longer'} defined", line.cite())
    if not name.in_code(side):
        return _goes_the_other_way(name, side) if name.in_code(other) else _is_only_in_words(mention, name, side)
    # "Add `parse()`" is about its definition, and "add `parse()` to the list" about a use.
    is_defined = mention.noun in ("function", "type", "test") or mention.token.called
    line = name.growth(side)
    if line and not (is_defined and not mention.clause.having(*PLACES)):
        return holds(rule, f"{name.written} is {DONE[side]} in {line.file.path}", line.cite())
    if found := name.definition_only_on(side):
        return holds(rule, f"{name.written} is {'newly' if side == 'new' else 'no longer'} defined", found.cite())
    if gone := name.declaration_only_on(other):
        return _opposite(name, gone).with_signs(use_changes=True)
    if (line or mention.clause.having(*PLACES)) and not name.definitions:
        return FITS
    from truth_git.rules.missing import stays

    kept = name.definitions[0].line if name.definitions else name.in_code(side)[0]
    return stays(name, side, kept, text).with_signs(use_changes=line, edited=not line)


def _goes_the_other_way(name: Name, side: Side) -> Candidate:
    from truth_git.evidence.undoing import undoes

    other = opposite(side)
    declared, line = name.declaration_only_on(other), name.in_code(other)[0]
    return _opposite(name, declared or line).with_signs(
        undoes=not declared and any(undoes(each, name.text) for each in name.in_code(other)[:20]),
        written=any(each.side == side for each in name.nearby),
        in_tests=all(is_test(each.file.path) for each in name.in_code(other)),
        one_way=not any(each.text.strip() for each in line.file.changed(side)),
    )


def _opposite(name: Name, line: Line) -> Candidate:
    reason = f"{name.written} is {DONE[line.side]}, not {DONE[opposite(line.side)]}"
    return mismatch("opposite", "symbol-opposite", reason, line.cite(), defined=name.is_declared_on(line))


def _is_only_in_words(mention: Mention, name: Name, side: Side) -> Candidate:
    """Its changed lines are all comments or prose."""
    line, is_docs = name.lines[0], not name.change.code_files
    if is_docs and not name.on(side):
        return _opposite(name, line)
    if is_docs or any(each.file.is_code and each.code and each not in name.lines for each in name.nearby):
        is_new = is_docs and side == "new" and not (name.on("old") or mention.noun)
        return holds("symbol-documented", f"{name.written} is written about", line.cite()) if is_new else FITS
    reason = f"{name.written} changes only in comments and docs"
    found = mismatch("untouched", "symbol-untouched", reason, line.cite(), written=True)

    def prove() -> Candidate:
        if side == "old" or name.uses_in_tree:
            return FITS if name.edit_inside else found
        reason = f"{name.written} is in no code"
        absent = mismatch("absent", "symbol-absent", reason, line.cite(), name.cite_absence())
        # A setting or a template may well live in a comment or a document. A function does not.
        return absent.with_signs(its_words=not (mention.token.called or mention.noun == "function"))

    return mismatch("absent", "symbol-absent", reason)._replace(prove=prove)


def _has_value(mention: Mention) -> bool:
    """No edit of `a` bears out `a=1`."""
    return bool(re.search("[=:] ?[^:]", mention.text.replace("::", "")))


def _is_all_there(mention: Mention, name: Name, message: Message) -> bool:
    """`umask(022)` is not borne out by `umask(077)`, nor `Store.open` by another `open`."""
    arguments = message.text[slice(*mention.token.span)].partition("(")[2]
    literals = re.findall(r"""(?<![\w.])\d+\b|(?<=["'])[\w.-]+(?=["'])""", arguments)
    literals += mention.text.split()[1:] if mention.token.kind == "quote" else []
    is_owned = any(name.fits_owner(line.file) for line in name.lines)
    return not _has_value(mention) and is_owned and all(map(name.change.lines_holding, literals))
