"""Claims about how far a change reaches: "only changed X", "docs only", "X is untouched"."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence import paths
from truth_git.evidence.areas import keeps_to, reaches_into
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import FileChange
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.scopes import Scope, scopes_in
from truth_git.report import Evidence

#: For each area, the one that a change is most easily mistaken to be in.
_MISTAKEN_FOR = {"tests": "docs", "comments": "formatting", "docs": "tests"}


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        for scope in scopes_in(sentence, tokens) if sentence.stance != "planned" else ():
            places = [Place(facts.change, path) for path in scope.paths]
            # "Only a.py was modified" is in the past tense, and yet a report.
            is_report = scope.span == (sentence.start, sentence.end) and not (
                sentence.heading or message.is_squash or message.sums_up
            )
            claim = Claim(
                message, sentence._replace(stance="asserted") if is_report and scope.only else sentence, scope.span
            )
            if facts.change.files:
                yield (_only if scope.only else _kept_out)(claim, scope, places, facts.change)


def _kept(claim: Claim, reason: str, scope: Scope, change: Change) -> Finding:
    evidence = change.files[0].cite(), Evidence(search=f"all {len(change.files)} changed files")
    return claim.supported(
        "scope-kept", f"{reason} {' and '.join(scope.paths or scope.areas)}", *evidence[not scope.only :]
    )


def _only(claim: Claim, scope: Scope, places: list[Place], change: Change) -> Finding | None:
    if any(not place.changed and (not place.is_file or place.lookalike) for place in places):
        return None
    named = {file for place in places for file in place.changed}
    within: dict[FileChange, bool | None] = (
        {file: file in named for file in change.files} if places else keeps_to(scope.areas, change)
    )
    if all(within.values()):
        return _kept(claim, "the change keeps to", scope, change)
    outside = [file for file, verdict in within.items() if verdict is False and not _goes_without_saying(file)]
    if not outside:
        return _unclear(claim, scope, within, change)
    # "Only X" often leaves tests and docs unsaid, or speaks of one part of the message.
    sorts = {_sort(file) for file in named}
    is_unsaid = all(any(_sort(file)) and _sort(file) not in sorts for file in outside)
    may_be_partial = any(within.values()) and (is_unsaid or claim.message.is_in_one_of_several_parts(claim.sentence))
    reason = (
        f"{outside[0].path} also changes"
        if len(outside) == 1
        else f"{outside[0].path} and {len(outside) - 1} more also change"
    )
    hint = f"name {outside[0].path} too, or unstage it" if change.pair.staged else None
    return claim.against(
        proof_if(not (may_be_partial or scope.hedged)),
        "scope-exceeded",
        reason,
        *(file.cite() for file in outside[:3]),
        hint=hint,
    )


def _unclear(claim: Claim, scope: Scope, within: dict[FileChange, bool | None], change: Change) -> Finding | None:
    """No file is surely outside. Yet if none is inside either, all may plainly be in another area."""
    rival = _MISTAKEN_FOR.get(scope.areas[0]) if len(scope.areas) == 1 and not any(within.values()) else None
    is_about_tests = rival == "docs" and any(paths.is_test(file.path) for file in change.files)
    if rival and not (is_about_tests or scope.hedged) and all(keeps_to((rival,), change).values()):
        reason = f"the change is to {rival}, not {scope.areas[0]}"
        return claim.against("witness", "scope-exceeded", reason, change.files[0].cite())
    file = next(file for file, verdict in within.items() if not verdict)
    if rival and not any(within.values()) and not _may_be_in(scope.areas[0], change):
        reason = f"nothing that changes is plainly in the {scope.areas[0]}"
        return claim.against("doubt", "scope-exceeded", reason, file.cite())
    return claim.refused("scope-unclear", f"{file.path} changes too, which may or may not count")


def _may_be_in(area: str, change: Change) -> bool:
    if area == "docs":
        return not all(paths.is_test(file.path) for file in change.files)
    return area != "tests" or any("test" in file.folded_patch + file.path.lower() for file in change.files)


def _sort(file: FileChange) -> tuple[bool, bool]:
    return paths.is_test(file.path), paths.is_docs(file.path)


def _goes_without_saying(file: FileChange) -> bool:
    return file.is_data or paths.is_changelog(file.path) or paths.is_lock(file.path) or paths.is_snapshot(file.path)


def _kept_out(claim: Claim, scope: Scope, places: list[Place], change: Change) -> Finding | None:
    if {"comments", "formatting"} & set(scope.areas):
        return None
    # A file that is only moved is the same file.
    named = {file for place in places for file in place.changed if file.entry.patch != b"" or file.status != "moved"}
    within = {file: file in named for file in change.files} if places else reaches_into(scope.areas, change)
    inside = [file for file, verdict in within.items() if verdict]
    if not inside:
        is_known = None not in within.values() and all(place.in_tree for place in places)
        return _kept(claim, "the change keeps out of", scope, change) if is_known else None
    is_ambiguous = any(place.is_file and len(place.in_tree or ()) > len(place.changed) for place in places)
    # "Tests unchanged" is mostly about their results, and "a/ unchanged" about behaviour.
    is_loose = "unchanged" in claim.sentence.text.lower() and not (places and all(place.is_file for place in places))
    only_adds_tests = "tests" in scope.areas and all(file.status in ("added", "moved") for file in inside)
    if is_ambiguous or is_loose or only_adds_tests:
        return None
    # Imports that follow a move are not called a change of code.
    only_follows_a_move = not places and any(word in claim.message.text.lower() for word in ("move", "rename"))
    may_be_partial = only_follows_a_move or (not places and claim.message.is_in_one_of_several_parts(claim.sentence))
    return claim.against(
        proof_if(not (scope.hedged or may_be_partial)), "scope-touched", f"{inside[0].path} changes", inside[0].cite()
    )
