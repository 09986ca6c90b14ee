"""Claims about how many files, lines and call sites change."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, supported
from truth_git.evidence import paths
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import SIDES, FileChange, Side
from truth_git.evidence.names import definitions_in
from truth_git.evidence.orphans import MOST_FILES, sort_of
from truth_git.evidence.places import Place
from truth_git.message.counts import Count, counts_in
from truth_git.message.quantities import shifted_quantities
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.report import Evidence

_SITES = (
    "site",
    "occurrence",
    "place",
    "call",
    "usage",
    "instance",
    "reference",
    "comment",
    "method",
    "function",
    "class",
)
_CHANGES = ("edit", "add", "remove", "fix", "rename", "move", "replace")
#: Ways that people count the files of a change: all, or without some that go without saying.
_SELECTIONS: tuple[Callable[[FileChange], bool], ...] = (
    lambda file: True,
    lambda file: not file.is_data and not paths.is_lock(file.path),
    lambda file: file.is_code,
    lambda file: paths.is_source(file.path),
    lambda file: paths.is_source(file.path) and not paths.is_test(file.path),
    lambda file: paths.is_test(file.path),
    lambda file: paths.is_docs(file.path),
    lambda file: file.status == "edited",
    lambda file: file.status == "added",
    lambda file: file.status == "deleted",
    lambda file: file.status == "moved",
)


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    judges = {"file": _files, "insertion": _diffstat, "deletion": _diffstat, "line": _lines, "snapshot": _files}
    for clause in message.clauses:
        shifted = {token for shift in clause.shifts for token in (*shift.old, *shift.new)}
        for count in counts_in(clause, (*judges, *_SITES)):
            if not count.quantity.rough and clause.tokens[count.at] not in shifted:
                yield judges.get(count.noun, _sites)(message, count, facts.change)
        yield from _resized(message, clause, facts.change)


def _whole_change(change: Change) -> Evidence:
    added, removed = (sum(len(file.changed(side)) for file in change.files) for side in ("new", "old"))
    return Evidence(search=f"{len(change.files)} files, {added} lines added and {removed} removed")


def _files(message: Message, count: Count, change: Change) -> Finding | None:
    clause, number = count.clause, count.number
    following = count.tokens_after[0].low if count.tokens_after else ""
    is_stat = following in ("changed", "modified", "touched", "updated") or (
        following in ("are", "were") and clause.op == "edit"
    )
    is_spread = count.word_before in ("across", "in", "from") and (clause.op in _CHANGES or "lines" in clause.words)
    is_object = clause.word is not None and count.word_before == clause.word.low and clause.op in _CHANGES
    if not (is_stat or is_spread or is_object):
        return None
    files = [file for file in change.files if count.noun == "file" or paths.is_snapshot(file.path)]
    sizes = [sum(map(chosen, files)) for chosen in _SELECTIONS]
    if number == len(files) or (number in sizes and (count.modifiers or is_object)):
        return supported(count.span, "files-counted", f"{number} files change", _whole_change(change))
    most = len(files) + sizes[-1]
    reason, hint = f"{len(files)} {count.noun}s change", f"write {len(files)}"
    if number > most and files:
        proof: Proof = (
            "witness"
            if is_stat
            or not is_object
            or clause.op in ("add", "edit")
            or any(file.status != "edited" for file in files)
            else "doubt"
        )
        return against(message, clause, proof, count.span, "files-miscounted", reason, _whole_change(change), hint=hint)
    is_total = (is_stat and not count.modifiers and count.at == 0) or (
        "lines" in clause.words and "net" in clause.sentence.text.lower()
    )
    if is_total and number not in sizes and number < len(files):
        return against(
            message, clause, "doubt", count.span, "files-miscounted", reason, _whole_change(change), hint=hint
        )
    return None


def _totals(files: list[FileChange], side: Side) -> list[int]:
    return [sum(len(file.changed(side)) for file in files if chosen(file)) for chosen in _SELECTIONS]


def _diffstat(message: Message, count: Count, change: Change) -> Finding | None:
    """Git's own summary line, pasted. Another diff algorithm shifts its figures a little."""
    side: Side = "new" if count.noun == "insertion" else "old"
    if (
        count.modifiers
        or "insertion" not in count.clause.sentence.text
        or any(file.entry.patch is None for file in change.text_files)
    ):
        return None
    totals = _totals(change.files, side)
    if count.number == totals[0]:
        return supported(count.span, "lines-counted", f"{count.number} {count.noun}s", _whole_change(change))
    if any(abs(count.number - total) <= 0.03 * total + 2 for total in totals) or any(
        file.status == "moved" for file in change.files
    ):
        return None
    proof: Proof = "witness" if count.number > totals[0] else "doubt"
    reason = f"there are {totals[0]} {count.noun}s"
    return against(
        message,
        count.clause,
        proof,
        count.span,
        "lines-miscounted",
        reason,
        _whole_change(change),
        hint=f"write {totals[0]}",
    )


def _file_named(clause: Clause, before: int, change: Change) -> FileChange | None:
    """The one changed file that the clause names before this token, or that its line is labelled with."""
    mentions = [mention for mention in clause.mentions if mention.token.kind == "path" and mention.index < before]
    mentions = mentions or (clause.labels if clause.previous else [])
    changed = Place(change, mentions[-1].text).changed if mentions else []
    return changed[0] if len(changed) == 1 and Place(change, mentions[-1].text).is_file else None


def _lengths(file: FileChange, side: Side) -> list[int]:
    rows = file.text(side).splitlines()
    return [len(rows), len(rows) + 1, sum(bool(row.strip()) for row in rows)]


def _lines(message: Message, count: Count, change: Change) -> Finding | None:
    """ "docs/guide.md (313 lines)", "-193 lines net"."""
    clause, number = count.clause, count.number
    beside = [token.low for token in (*clause.tokens[max(0, count.at - 2) : count.at], *count.tokens_after[:1])]
    is_labelled = count.at == 0 and clause.previous is not None and "net" in clause.previous.words
    if ("net" in beside or is_labelled) and count.quantity.sign:
        return _net(message, count, change)
    if (
        clause.op in ("add", "remove")
        and clause.word
        and count.word_before == clause.word.low
        and not count.quantity.sign
    ):
        return _lines_moved(message, count, change)
    in_brackets = count.word_before == "(" and count.tokens_after[:1] and count.tokens_after[0].low in (")", ",")
    named_before = count.at >= 2 and clause.tokens[count.at - 2].kind == "path"
    file = _file_named(clause, count.at, change) if in_brackets and named_before and not count.quantity.sign else None
    if not file or file.entry.patch is None or count.modifiers:
        return None
    side: Side = "old" if file.status == "deleted" else "new"
    lengths = _lengths(file, side)
    reason, evidence = (
        f"{file.path} has {lengths[0]} lines",
        Evidence(file.path, lengths[0], side="old" if side == "old" else None),
    )
    if number in lengths[:2]:
        return supported(count.span, "lines-counted", reason, evidence)
    if file.status not in ("added", "deleted") or any(abs(number - length) <= 0.05 * length + 2 for length in lengths):
        return None
    proof: Proof = "outcome" if number > 1.1 * lengths[0] else "doubt"
    return against(message, clause, proof, count.span, "lines-miscounted", reason, evidence, hint=f"write {lengths[0]}")


def _lines_moved(message: Message, count: Count, change: Change) -> Finding | None:
    """ "Remove 200 lines of dead code"."""
    done, total = (
        ("added", _totals(change.files, "new")[0])
        if count.clause.op == "add"
        else ("removed", _totals(change.files, "old")[0])
    )
    if count.number == total:
        return supported(count.span, "lines-counted", f"{total} lines are {done}", _whole_change(change))
    if change.unreadable or count.number <= 1.2 * total + 5 or any(file.status == "moved" for file in change.files):
        return None
    reason = f"only {total} lines are {done}"
    return against(message, count.clause, "witness", count.span, "lines-miscounted", reason, _whole_change(change))


def _net(message: Message, count: Count, change: Change) -> Finding | None:
    said = count.number * (-1 if count.quantity.sign == "-" else 1)
    nets = [
        added - removed
        for added, removed in zip(_totals(change.files, "new"), _totals(change.files, "old"), strict=True)
    ]
    if said == nets[0]:
        return supported(count.span, "lines-counted", f"the change nets {said:+} lines", _whole_change(change))
    nets += [len(file.added) - len(file.removed) for file in change.files]
    if change.unreadable or any(
        abs(said - net) <= 0.1 * abs(net) + 3 for net in nets[: len(_SELECTIONS)] + (nets if count.clause.lead else [])
    ):
        return None
    reason = f"the change nets {nets[0]:+} lines"
    return against(message, count.clause, "doubt", count.span, "lines-miscounted", reason, _whole_change(change))


def _resized(message: Message, clause: Clause, change: Change) -> Iterator[Finding | None]:
    """ "parser.py from 557 to 153 lines"."""
    for shift in clause.shifts:
        old, new = shifted_quantities(shift.old, shift.new, clause.tokens)
        if not (old and new and new.noun == "line") or old.rough or new.rough:
            continue
        file = _file_named(clause, clause.tokens.index(shift.new[0]), change)
        if not file or file.status != "edited" or file.entry.patch is None:
            continue
        before, after = _lengths(file, "old"), _lengths(file, "new")
        span, evidence = (old.start, new.end), Evidence(file.path, after[0])
        reason = f"{file.path} goes from {before[0]} to {after[0]} lines"
        if old.value in before[:2] and new.value in after[:2]:
            yield supported(span, "lines-counted", reason, evidence)
        elif any(abs(old.value - length) <= 0.02 * length + 1 for length in before) and all(
            abs(new.value - length) > 0.05 * length + 2 for length in after
        ):
            yield against(
                message, clause, "outcome", span, "lines-miscounted", reason, evidence, hint=f"write {after[0]}"
            )


def _sites(message: Message, count: Count, change: Change) -> Finding | None:
    """ "Update 5 call sites". Each needs a changed line, at the least."""
    clause = count.clause
    file = _file_named(clause, count.at, change) if count.word_before == "(" else None
    follows_verb = clause.word is not None and count.word_before in (clause.word.low, "at", "in", "to", "across")
    if not (file or follows_verb) or clause.op not in _CHANGES or change.unreadable:
        return None
    files = [file] if file else change.text_files
    hunks = [hunk for each in files for hunk in each.hunks]
    if count.number == len(hunks):
        return supported(count.span, "sites-counted", f"{len(hunks)} places change", files[0].cite())
    if count.noun in ("function", "method", "class") and not file:
        return _definitions(message, count, change)
    most = sum(max(len(hunk.added), len(hunk.removed)) for hunk in hunks)
    if count.number <= most or not files:
        return None
    reason = f"only {most} lines change"
    return against(
        message,
        clause,
        "witness" if file or count.noun in ("site", "comment", "occurrence") else "doubt",
        count.span,
        "sites-miscounted",
        reason,
        files[0].cite(),
    )


def _definitions(message: Message, count: Count, change: Change) -> Finding | None:
    """ "Refactor 7 functions": no more can change than the diff reaches into."""
    files = [file for file in change.code_files if paths.is_source(file.path)]
    if (
        not files
        or len(files) > MOST_FILES
        or not all(file.outline(side) for file in files for side in SIDES if file.path_on(side))
    ):
        return None
    sort = "type" if count.noun == "class" else "function"
    touched = {
        (file, found.definition.parents, found.definition.name)
        for file in files
        for side in SIDES
        for found in definitions_in(file, side)
        if sort_of(found) == sort and file.change_within(side, found.definition.first_line, found.definition.last_line)
    }
    reason = f"the change reaches into {len(touched)}"
    if count.number == len(touched):
        return supported(count.span, "sites-counted", reason, files[0].cite())
    is_direct = (
        count.clause.op in ("remove", "edit", "move", "rename", *["add"] * (count.noun != "method"))
        and "to" not in count.clause.words[: count.at - 1]
    )
    if count.number < len(touched) or not touched or count.number <= sum(len(file.hunks) for file in files):
        return None
    return against(
        message,
        count.clause,
        "witness" if is_direct else "doubt",
        count.span,
        "sites-miscounted",
        reason,
        files[0].cite(),
    )
