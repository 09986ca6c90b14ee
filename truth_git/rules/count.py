"""How many files, lines, call sites, definitions or listed things change."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.evidence.definitions import declared_name
from truth_git.evidence.files import FileChange, Side, opposite
from truth_git.evidence.places import Place
from truth_git.evidence.totals import cite_size, file_totals, lengths_of, line_totals
from truth_git.message.counts import Count, counts_in, entries_after
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, claim_over
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, UNRELATED, Candidate, holds
from truth_git.rules.figure import compare_figure
from truth_git.text.spelling import fold, stem

_NOUNS = {
    "files": "file module script snapshot",
    "lines": "line",
    "diffstat": "+ -",
    "sites": "site occurrence place usage instance reference location",
    "definitions": "method function helper class",
}
_FORMS = {noun: form for form, nouns in _NOUNS.items() for noun in nouns.split()}
_CHANGES = ("add", "remove", "replace", "edit", "fix", "move", "rename")
_MOST_LISTED = 20


def claims(message: Message) -> Iterator[Claim[Count]]:
    for clause in message.clauses:
        for count in (each for each in counts_in(clause) if not each.is_of_tests):
            if count.before is not None:
                yield from [claim_over(clause, count.span, "resized", count)] if count.noun == "line" else []
            elif 1 < len(entries_after(count, message.clauses)) <= _MOST_LISTED:
                yield claim_over(clause, count.span, "list", count)
            elif count.noun in _FORMS:
                yield claim_over(clause, count.span, _FORMS[count.noun], count)
            elif clause.op in _CHANGES and count.number > 1:
                # The noun stays free, for the rule about names.
                claim = claim_over(clause, count.span, "things", count)
                yield claim._replace(tokens=claim.tokens[:1])


def compare(claim: Claim[Count], message: Message, change: Change) -> Candidate | None:
    count = claim.detail
    if claim.form == "things":
        return _things(count, change)
    if claim.form == "list":
        return _listed(count, message, change)
    place = Place(change, count.path) if count.path else None
    named = place.changed if place else []
    compared = {"files": _files, "lines": _lines, "diffstat": _diffstat, "resized": _resized}.get(claim.form, _sites)
    found = compared(count, named, change) if change.files else UNRELATED
    if found.is_mismatch and _is_a_summary(count) and "insertion" in count.clause.sentence.text and not place:
        # Git's own line counts all of a change, however small its figures are.
        return found._replace(signs=found.signs - {"part", "few"}).with_signs(whole=True, exact=True)
    return found.with_signs(its_file=named, far=place and not named) if found.is_mismatch else found


def _is_a_summary(count: Count) -> bool:
    """ "3 files changed, 40 insertions" counts everything, as git does."""
    return "files changed" in count.clause.sentence.text and not count.modifiers


def _files(count: Count, named: list[FileChange], change: Change) -> Candidate:
    status = {"add": "added", "remove": "deleted", "move": "moved", "rename": "moved"}.get(count.clause.op)
    is_the_object = any(token.start == count.span[0] for token in count.clause.object_phrase)
    done = [file for file in change.files if file.status == status and is_the_object]
    if count.noun != "file" and not done:
        return UNRELATED
    actual = len(named) if len(named) > 1 else len(done or change.files)
    # A move may be counted as two files.
    others = {len(change.files) + sum(file.status == "moved" for file in change.files)}
    others.update(() if _is_a_summary(count) else file_totals(change.files))
    ending = (f"is {status}" if done else "changes") if actual == 1 else f"are {status}" if done else "change"
    reason = f"{actual} file{'s' * (actual != 1)} {ending}"
    return compare_figure(count, "files", actual, {actual}, {*others, len(change.files)}, reason, cite_size(change))


def _lines(count: Count, named: list[FileChange], change: Change) -> Candidate:
    """ "docs/guide.md (313 lines)". Of an edited file, that may be the lines that change."""
    side: Side = "old" if count.clause.op in ("remove", "strip") else "new"
    if len(named) != 1:
        files = named or change.files
        totals, other = line_totals(files, side), line_totals(files, opposite(side))
        nets = [abs(ours - theirs) for ours, theirs in zip(totals, other, strict=True)]
        each = {len(file.changed(at)) for file in files for at in (side, opposite(side))}
        reason = f"the change adds {line_totals(files, 'new')[0]} lines and removes {line_totals(files, 'old')[0]}"
        actual = min(totals[0], other[0], nets[0], key=lambda total: abs(total - count.number))
        return compare_figure(
            count, "lines", actual, {totals[0], nets[0]}, {*totals, *other, *nets, *each}, reason, cite_size(change)
        )
    file = named[0]
    is_whole, lengths = file.status in ("added", "deleted"), lengths_of(file, "new" if file.new_path else "old")
    added, removed = len(file.added), len(file.removed)
    exact = lengths[:2] if is_whole else [*lengths[:2], added, removed, abs(added - removed)]
    actual = min(lengths[0], *exact[2:], *lengths[:1], key=lambda total: abs(total - count.number))
    reason = f"{file.path} has {lengths[0]} lines" + ("" if is_whole else f", with {added} added and {removed} removed")
    others = {*lengths, added + removed, lengths_of(file, "old")[0]}
    evidence = Evidence(file.path, side=None if file.new_path else "old")
    return compare_figure(count, "lines", actual, exact, others, reason, evidence).with_signs(whole=is_whole)


def _diffstat(count: Count, named: list[FileChange], change: Change) -> Candidate:
    """ "605 insertions", "+79 lines". With a sign, it may be the net figure."""
    side: Side = "new" if count.noun == "+" else "old"
    files = named or change.files
    totals, other = line_totals(files, side), line_totals(files, opposite(side))
    nets = [ours - theirs for ours, theirs in zip(totals, other, strict=True)]
    each = {len(file.changed(side)) - net * len(file.changed(opposite(side))) for file in files for net in (0, 1)}
    actual = min(totals[0], max(nets[0], 0), key=lambda total: abs(total - count.number))
    added, removed = (totals[0], other[0]) if side == "new" else (other[0], totals[0])
    reason = f"{files[0].path if len(files) == 1 else 'the change'} has {added} lines added and {removed} removed"
    others = () if _is_a_summary(count) else {*totals, *nets, *each}
    found = compare_figure(count, "lines", actual, {totals[0], nets[0]}, others, reason, cite_size(change))
    return found.with_signs(moves=any(file.status == "moved" for file in files))


def _resized(count: Count, named: list[FileChange], change: Change) -> Candidate:
    """ "parser.py from 557 to 153 lines"."""
    before, files = (
        count.before or 0,
        [file for file in named or change.text_files[:40] if file.old_path and file.new_path],
    )
    sizes = {file: (lengths_of(file, "old"), lengths_of(file, "new")) for file in files}
    file = min(
        sizes,
        key=lambda each: min(abs(sizes[each][0][0] - before), abs(sizes[each][1][0] - count.number)),
        default=None,
    )
    if file is None:
        return UNRELATED
    old, new = sizes[file]
    reason, evidence = f"{file.path} goes from {old[0]} to {new[0]} lines", Evidence(file.path)
    ends = [
        compare_figure(count._replace(number=said), "lines", side[0], side[:2], side, reason, evidence)
        for said, side in ((count.number, new), (before, old))
    ]
    wrong = [each for each in ends if each.is_mismatch]
    if len(wrong) == 2 and not named:
        return UNRELATED
    return wrong[0].with_signs(other_end=len(wrong) == 1) if wrong else FITS if FITS in ends else ends[0]


def _sites(count: Count, named: list[FileChange], change: Change) -> Candidate:
    """Each call site or definition needs a changed line, at the least."""
    files = named or change.code_files or change.files
    hunks = [hunk for file in files for hunk in file.hunks]
    if _FORMS[count.noun] == "sites":
        most = sum(max(len(hunk.added), len(hunk.removed)) for hunk in hunks)
        reason = f"{most} lines change, in {len(hunks)} places"
        return compare_figure(count, "sites", most, {len(hunks)}, range(most + 1), reason, files[0].cite())
    side: Side = "old" if count.clause.op in ("remove", "strip") else "new"
    ours, theirs = (
        {
            name
            for file in files
            for line in file.changed(at)
            if (name := declared_name(line.code)) and not name.isupper()
        }
        for at in (side, opposite(side))
    )
    if count.clause.op in ("add", "remove") and ours - theirs:
        actual = len(ours - theirs)
        reason = f"{actual} definitions {'are new' if side == 'new' else 'go'}"
        return compare_figure(count, "sites", actual, {actual}, range(len(ours) + 1), reason, files[0].cite())
    most = len(hunks) + len(ours | theirs)
    return compare_figure(
        count, "sites", most, (), range(most + 1), f"the change has {len(hunks)} hunks", files[0].cite()
    )


def _things(count: Count, change: Change) -> Candidate | None:
    """ "Remove 12 `ignore` attributes": each needs a changed line with the word on it."""
    names = [each for each in count.modifiers if each.kind == "name"]
    words = [each.text for each in names] or [stem(each.low) for each in count.modifiers if len(each.low) > 3]
    side: Side = "new" if count.clause.op == "add" else "old"
    held = {
        word: [each for each in change.lines_holding(word, change.code_files) if each.side == side] for word in words
    }
    word = min((each for each in words if held[each]), key=lambda each: abs(len(held[each]) - count.number), default="")
    if not word:
        return None
    lines = held[word]
    reason = f"{len(lines)} {'added' if side == 'new' else 'removed'} lines have {word}"
    exact = {len(lines)} if names else set()
    found = compare_figure(count, "sites", len(lines), exact, {len(lines)}, reason, lines[0].cite())
    return found.with_signs(exact=names) if names or "over" in found.signs else None


def _listed(count: Count, message: Message, change: Change) -> Candidate:
    """ "Add three flags: --a, --b"."""
    entries = entries_after(count, message.clauses)
    names, files = (fold(each.text).rpartition(".")[2] for each in entries), change.text_files
    are_there = all(any(name in fold(file.path) or name in file.in_patch for file in files) for name in names)
    evidence = Evidence(quote=", ".join(each.text for each in entries))
    if count.number == len(entries):
        return (
            holds("list-counted", f"{len(entries)} are listed, and the change has each", evidence)
            if are_there
            else FITS
        )
    found = compare_figure(count, "list", len(entries), (), (), f"{len(entries)} are listed", evidence)
    is_of_files = count.noun in ("file", "script", "module", "doc", "page", "workflow")
    return found.with_signs(exact=are_there, several=is_of_files != (entries[0].kind == "path"))
