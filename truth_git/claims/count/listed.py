"""A count that is spelled out: "add three flags: --a, --b". The names tell what sort of thing to count."""

from __future__ import annotations

from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.definitions import Defined, definitions_in
from truth_git.evidence.files import Side
from truth_git.evidence.names import Trace
from truth_git.evidence.namesakes import likeness
from truth_git.evidence.orphans import MOST_FILES
from truth_git.evidence.paths import is_test
from truth_git.evidence.places import Place
from truth_git.message.counts import Count
from truth_git.message.tokens import Token
from truth_git.report import Evidence

#: One definition holds many of these.
_PARTS = ("case", "scenario", "assertion", "check", "line", "call", "site", "occurrence", "place", "location")


def judge_listed(claim: Claim, count: Count, entries: list[Token], change: Change) -> Finding | None:
    clause = count.clause
    is_done = count.is_object or (not clause.word and (count.at == 0 or "new" in count.modifiers))
    found = _by_the_change(claim, count, entries, change) if is_done and clause.op in ("add", "remove", "") else None
    if found or count.number <= len(entries) or not _counts_entries(count, entries):
        return found
    reason = f"{len(entries)} are listed"
    return claim.against("doubt", "list-miscounted", reason, Evidence(quote=", ".join(each.text for each in entries)))


def _counts_entries(count: Count, entries: list[Token]) -> bool:
    """As opposed to what is within them."""
    is_of_files = count.noun in ("file", "script", "module", "doc", "page", "workflow")
    is_alike = is_of_files == all(token.kind == "path" for token in entries)
    return is_alike and count.noun not in _PARTS and "covering" not in count.clause.words


def _by_the_change(claim: Claim, count: Count, entries: list[Token], change: Change) -> Finding | None:
    side: Side = "old" if count.clause.op == "remove" else "new"
    has_paths = all(token.kind == "path" for token in entries)
    found = _files_like(entries, side, change) if has_paths else _definitions_like(entries, side, change)
    if not found:
        return None
    done = "added" if side == "new" else "removed"
    if count.number == len(entries):
        return claim.supported("list-counted", f"each of the {count.number} is {done}", found[0])
    if count.number <= len(found) or not _counts_entries(count, entries):
        return None
    reason = f"{len(entries)} are listed, and {len(found)} such are {done}"
    return claim.against("witness", "list-miscounted", reason, found[0], hint=f"write {len(found)}")


def _files_like(entries: list[Token], side: Side, change: Change) -> list[Evidence]:
    """All that come, or go, if the listed ones do."""
    places = [Place(change, token.text) for token in entries]
    if not all(len(place.arrivals if side == "new" else place.departures) == 1 for place in places):
        return []
    statuses = ("added" if side == "new" else "deleted", "moved")
    return [file.cite() for file in change.files if file.status in statuses]


def _definitions_like(entries: list[Token], side: Side, change: Change) -> list[Evidence]:
    """All of their sort that come, or go, if the listed ones do."""
    listed = [Trace(change, token.text).definition_only_on(side) for token in entries]
    first = listed[0]
    if not first or not all(each and each.sort == first.sort for each in listed):
        return []
    files = {each.file for each in listed if each}
    # Others of the sort may stand in any source, but one thing is defined again for each backend.
    holders = [file for file in change.code_files if file in files or file.suffix == first.file.suffix]
    if len(holders) > MOST_FILES or not all(file.is_complete(side) for file in holders if file.path_on(side)):
        return []
    found: dict[str, Evidence] = {}
    for file in holders:
        numbers = {line.number for line in file.changed(side)}
        for each in definitions_in(file, side) if numbers else ():
            is_alike = each.sort == first.sort and _is_a_test(each) == _is_a_test(first)
            if is_alike and each.definition.line in numbers and (file in files or not _stands_apart(each, first)):
                found.setdefault(each.definition.name, each.cite())
    return list(found.values())


def _is_a_test(found: Defined) -> bool:
    return found.definition.is_test or is_test(found.file.path)


def _stands_apart(found: Defined, listed: Defined) -> bool:
    """In another file, and with no word of its name in common."""
    return not found.definition.is_test and not likeness(found.definition.name, listed.definition.name)
