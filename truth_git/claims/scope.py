"""Claims about how far a change reaches: "only changed X", "docs only", "X is untouched"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, refused, supported
from truth_git.evidence import paths
from truth_git.evidence.areas import lies_in
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import FileChange
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.scopes import Scope, scopes_in
from truth_git.report import Evidence

#: Past this many files, comparing syntax trees would hold the commit up.
MOST_FILES_COMPARED = 60


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        for scope in scopes_in(sentence, tokens) if sentence.stance != "planned" else ():
            if facts.change.files:
                judge_scope = _only if scope.only else _kept_out
                yield judge_scope(message, scope, facts.change)


def _within(scope: Scope, places: list[Place], file: FileChange, change: Change) -> bool | None:
    if places:
        return any(file in place.changed for place in places)
    if (
        len(change.files) > MOST_FILES_COMPARED
        and change.files.index(file) >= MOST_FILES_COMPARED
        and paths.is_source(file.path)
    ):
        return None
    verdicts = [lies_in(area, file) for area in scope.areas]
    return True if any(verdicts) else None if None in verdicts else False


def _all_files(change: Change) -> Evidence:
    return Evidence(search=f"all {len(change.files)} changed files")


def _only(message: Message, scope: Scope, change: Change) -> Finding | None:
    places = [Place(change, path) for path in scope.paths]
    if any(not place.changed and (not place.is_file or place.lookalike) for place in places):
        return None
    within = {file: _within(scope, places, file, change) for file in change.files}
    if all(within.values()):
        reason = f"the change keeps to {' and '.join(scope.paths or scope.areas)}"
        return supported(scope.span, "scope-kept", reason, change.files[0].cite(), _all_files(change))
    outside = [file for file, verdict in within.items() if verdict is False and not _goes_without_saying(file)]
    if not outside and not any(within.values()) and (rival := _wholly_in_another_area(scope, change)):
        reason = f"the change is to {rival}, not {scope.areas[0]}"
        return against(message, scope.sentence, "witness", scope.span, "scope-exceeded", reason, change.files[0].cite())
    if not outside:
        file = next(file for file, verdict in within.items() if not verdict)
        return refused(scope.span, "scope-unclear", f"{file.path} changes too, which may or may not count")
    # "Only X" often leaves tests and docs unsaid.
    unsaid = all(paths.is_test(file.path) or paths.is_docs(file.path) for file in outside) and any(within.values())
    of_one_sort = any(_sort(file) == _sort(place.changed[0]) for place in places if place.changed for file in outside)
    is_of_a_part = message.is_in_one_of_several_parts(scope.sentence) and any(within.values())
    proof: Proof = "doubt" if (unsaid and not of_one_sort) or is_of_a_part else "witness"
    others = f" and {len(outside) - 1} more" if len(outside) > 1 else ""
    hint = f"name {outside[0].path} too, or unstage it" if change.pair.staged else None
    reason = f"{outside[0].path}{others} also change{'' if others else 's'}"
    evidence = [file.cite() for file in outside[:3]]
    return against(message, scope.sentence, proof, scope.span, "scope-exceeded", reason, *evidence, hint=hint)


def _sort(file: FileChange) -> tuple[bool, bool]:
    return paths.is_test(file.path), paths.is_docs(file.path)


def _goes_without_saying(file: FileChange) -> bool:
    return file.is_data or paths.is_changelog(file.path) or paths.is_lock(file.path) or paths.is_snapshot(file.path)


def _wholly_in_another_area(scope: Scope, change: Change) -> str | None:
    """Where no file is in the area named, and every file is plainly in another."""
    rivals = {"tests": ("docs",), "comments": ("formatting",), "docs": ("tests",)}
    for rival in rivals.get(scope.areas[0], ()) if len(scope.areas) == 1 else ():
        if all(
            (lies_in(rival, file) and not paths.is_test(file.path)) or (rival != "docs" and lies_in(rival, file))
            for file in change.files[:MOST_FILES_COMPARED]
        ):
            return rival
    return None


def _kept_out(message: Message, scope: Scope, change: Change) -> Finding | None:
    places = [Place(change, path) for path in scope.paths]
    if not places and not {"code", "tests", "ci", "snapshots", "docs", "dependencies"} >= set(scope.areas):
        return None
    if places:
        within = {file: _within(scope, places, file, change) for file in change.files}
    else:
        within = {file: _touches(scope, file, change) for file in change.files}
    inside = [file for file, verdict in within.items() if verdict]
    if not inside:
        if None in within.values() or not all(place.in_tree for place in places):
            return None
        reason = f"the change keeps out of {' and '.join(scope.paths or scope.areas)}"
        return supported(scope.span, "scope-kept", reason, _all_files(change))
    is_ambiguous = any(len(place.in_tree or ()) > len(place.changed) and place.is_file for place in places)
    # "Tests unchanged" is mostly about their results, and "a/ unchanged" about behaviour.
    is_loose = "unchanged" in scope.sentence.text.lower() and not all(
        place.is_file for place in places or [Place(change, "/")]
    )
    if (
        is_loose
        or is_ambiguous
        or all(file.status in ("added", "moved") and not places and "tests" in scope.areas for file in inside)
    ):
        return None
    proof: Proof = (
        "doubt" if scope.hedged or (not places and message.is_in_one_of_several_parts(scope.sentence)) else "witness"
    )
    return against(
        message, scope.sentence, proof, scope.span, "scope-touched", f"{inside[0].path} changes", inside[0].cite()
    )


def _touches(scope: Scope, file: FileChange, change: Change) -> bool | None:
    if file.is_prose or paths.is_docs(file.path):
        return "docs" in scope.areas
    if "tests" in scope.areas and paths.is_test(file.path):
        return True if lies_in("comments", file) is False else None
    others = scope._replace(areas=tuple(area for area in scope.areas if area not in ("docs", "tests")))
    return _within(others, [], file, change)
