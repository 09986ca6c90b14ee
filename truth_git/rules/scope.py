"""How far a change reaches: "only changed X", "docs only", "X is untouched"."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename

from truth_git.evidence import paths
from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.scopes import Scope, denies_any_change, has_exception, scopes_in
from truth_git.message.statement import Claim, Clause, claim_over
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch


def claims(message: Message) -> Iterator[Claim[Scope]]:
    for at, (sentence, tokens) in enumerate(message.passages):
        # Under a heading, or further down, a bare "No changes" is said of one part or of a run's result.
        is_of_the_whole = not sentence.heading and (not at or tokens[0].low in ("i", "we") or "files" in sentence.text)
        if is_of_the_whole and denies_any_change(tokens):
            span = sentence.start, sentence.end
            yield claim_over(message.clause_at(sentence.start), span, "nothing", Scope(False, (), (), span))
        for scope in scopes_in(tokens):
            form = ("only" if scope.only else "not") + (" path" if scope.paths else "")
            yield claim_over(message.clause_at(scope.span[1] - 1), scope.span, form, scope)


def compare(claim: Claim[Scope], message: Message, change: Change) -> Candidate | None:
    if claim.form == "nothing":
        return _nothing(claim.clause.sentence.text, change.files)
    scope = claim.detail
    places = [Place(change, path) for path in scope.paths]
    if not change.files:
        return None
    found = _only(scope, places, change, claim.clause) if scope.only else _kept_out(scope, places, change)
    return found and found.with_signs(excepted=found.is_mismatch and has_exception(claim.clause.sentence.text))


def _nothing(said: str, files: list[FileChange]) -> Candidate:
    if not files:
        return holds("scope-kept", "no file changes", Evidence(search="the changed files"))
    reason = f"{files[0].path} changes" if len(files) == 1 else f"{len(files)} files change"
    # Without the word "file" it may speak of behaviour.
    return mismatch("differs", "scope-touched", reason, files[0].cite(), exact="file" in said, one_way=True)


def _kept(reason: str, scope: Scope, change: Change) -> Candidate:
    parts = (*scope.paths, *scope.areas) if scope.is_list else scope.paths or scope.areas
    evidence = change.files[0].cite(), Evidence(search=f"all {len(change.files)} changed files")
    return holds("scope-kept", f"{reason} {' and '.join(parts)}", *evidence[not scope.only :])


def _within(scope: Scope, named: set[FileChange], change: Change) -> dict[FileChange, bool | None]:
    """For each file, whether its change is within the paths and areas. None where that cannot be told."""
    from truth_git.evidence.areas import keeps_to, reaches_into

    if not scope.areas:
        return {file: file in named for file in change.files}
    in_areas = (keeps_to if scope.only else reaches_into)(scope.areas, change)
    if scope.is_list or not scope.paths:
        return {file: file in named or is_in for file, is_in in in_areas.items()}
    # "Only comments in a.py" is held to its path, and borne out by both.
    return {file: file in named and (is_in or (None if scope.only else is_in)) for file, is_in in in_areas.items()}


def _only(scope: Scope, places: list[Place], change: Change, clause: Clause) -> Candidate | None:
    if any(not place.changed and (not place.is_file or place.lookalike) for place in places):
        return None
    named = {file for place in places for file in place.changed}
    within = _within(scope, named, change)
    if all(within.values()):
        # "Only changed a.py and the docs" also says that each of them changes.
        is_all_done = all(place.changed for place in places) and not (scope.is_list and named >= within.keys())
        return _kept("the change keeps to", scope, change) if is_all_done else FITS
    outside = [file for file, is_in in within.items() if is_in is False and not _goes_without_saying(file)]
    unsure = [file for file, is_in in within.items() if not is_in]
    is_partly_so = named or any(within.values())
    if not outside and is_partly_so:
        return FITS
    is_of_form = {"comments", "formatting"} & set(scope.areas)
    # Nothing tells a document's form from its content.
    if is_of_form and all(paths.is_docs(file.path) for file in outside or unsure):
        return None
    # In a body, "formatting only" is as often said of what a program puts out.
    is_loose = is_of_form and not (clause.line == "subject" and any(file.is_code for file in outside))
    first, at_least = (outside or unsure)[0], "at least " * (None in within.values())
    more = f" and {at_least}{len(outside) - 1} more" if len(outside) > 1 else ""
    return mismatch(
        "differs",
        "scope-exceeded",
        f"{first.path}{more} also change{'' if more else 's'}",
        *(file.cite() for file in (outside or unsure)[:3]),
        exact=outside and not is_loose,
        one_way=not is_partly_so,
        told=outside and all(basename(file.path) in clause.sentence.text for file in outside),
        # "Only a.py" often leaves tests and docs unsaid.
        in_tests=places and all(paths.is_test(file.path) or paths.is_docs(file.path) for file in outside),
    ).with_hint(f"name {first.path} too, or unstage it" if change.pair.staged else None)


def _goes_without_saying(file: FileChange) -> bool:
    return file.is_data or paths.is_changelog(file.path) or paths.is_lock(file.path) or paths.is_snapshot(file.path)


def _kept_out(scope: Scope, places: list[Place], change: Change) -> Candidate | None:
    if {"comments", "formatting"} & set(scope.areas):
        return None
    # A file that is only moved is the same file.
    named = {file for place in places for file in place.changed if file.entry.patch != b"" or file.status != "moved"}
    within = _within(scope, named, change)
    inside = [file for file, is_in in within.items() if is_in]
    if not inside:
        is_known = None not in within.values() and all(place.in_tree for place in places)
        return _kept("the change keeps out of", scope, change) if is_known else FITS
    return mismatch(
        "differs",
        "scope-touched",
        f"{inside[0].path} changes",
        inside[0].cite(),
        exact=all(place.is_file for place in places),
        several=any(place.is_file and len(place.in_tree) > len(place.changed) for place in places),
        moves=any(file.status == "moved" for file in change.files) or all(file.status == "added" for file in inside),
        one_way=len(inside) == len(change.files),
    )
