"""A file that is added, deleted or edited, or is the place of a change."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from posixpath import basename, dirname

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, FileChange
from truth_git.evidence.names import Name
from truth_git.evidence.paths import is_changelog, is_source, is_test
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Claim, Mention, claim_of
from truth_git.message.tokens import name_in
from truth_git.message.vocabulary import noun_of
from truth_git.rules.candidate import FITS, UNRELATED, Candidate, did_you_mean, holds, mismatch
from truth_git.text.spelling import fold, stems_of

_FEW_FILES = 12


def claims(message: Message) -> Iterator[Claim[Mention]]:
    for mention in message.mentions:
        if mention.token.kind == "path" or (mention.token.kind == "quote" and "." in mention.text):
            yield claim_of(mention)


def compare(claim: Claim[Mention], message: Message, change: Change) -> Candidate | None:
    mention = claim.detail
    place = Place(change, mention.text)
    if place.changed:
        return _comes_or_goes(claim.form, place) if claim.form else _changes(mention, place)
    if mention.token.kind == "quote":
        return None
    # A folder is told from "and/or" by being there.
    if not (place.is_file or mention.text.endswith("/") or change.exists("new", place.path)):
        return UNRELATED
    return _does_not_change(claim.form, place, message.text)


def _comes_or_goes(action: str, place: Place) -> Candidate:
    done, undone = ("added", "deleted") if action == "add" else ("deleted", "added")
    same, other = (place.arrivals, place.departures) if action == "add" else (place.departures, place.arrivals)
    if same:
        return holds(f"file-{done}", f"{place.path} is {done}", same[0].cite())
    is_written = any(line.file.is_code for line in place.written_on)
    if len(other) == len(place.changed):
        reason = f"{other[0].path} is {undone}, not {done}"
        return mismatch("opposite", "file-opposite", reason, other[0].cite(), written=is_written, defined=True)
    file = place.changed[0]
    if action == "add" or not place.is_file or not file.text("new").strip():
        return FITS
    reason = f"{place.path} is edited, not deleted"
    return mismatch("differs", "file-remains", reason, file.cite(), written=is_written, exact=True)


def _changes(mention: Mention, place: Place) -> Candidate:
    file, clause = place.changed[0], mention.clause
    found = holds("file-edited", f"{file.path} is {file.status}", file.cite())
    if not place.is_file or len(place.changed) > 1 or not file.patch or file.is_data:
        return found if mention.role in ("object", "label", *PLACES) else FITS
    # "Add ... to a.py" needs new lines there, and "remove ... from a.py" fewer.
    said = (clause.op, mention.role)
    if (said == ("add", "to") and not file.added) or (said == ("remove", "from") and not file.removed):
        reason = f"{file.path} only {'gains' if file.added else 'loses'} lines"
        return mismatch("opposite", "file-opposite", reason, file.cite(), one_way=not is_source(file.path))
    if mention.role not in ("object", "subject", "label", *PLACES):
        return found if file.status == "added" else FITS
    return _done_elsewhere(mention, file, place.change) or found


def _done_elsewhere(mention: Mention, file: FileChange, change: Change) -> Candidate | None:
    """Where another changed file has the names or the words that tell what is done in this one."""
    clause = mention.clause.following if mention.role == "label" and not mention.clause.op else mention.clause
    if not clause or any(each.token.kind == "path" and each is not mention for each in clause.mentions):
        return None
    names = [Name(change, text) for each in clause.mentions[:3] if (text := name_in(each.token))]
    sides = ("new",) if mention.role == "to" else SIDES
    if any(line.file is file and line.side in sides for name in names for line in name.nearby):
        return None
    for name in (name for name in names if name.in_code("new") and fold(name.text) not in fold(file.text("new"))):
        line = name.declaration_only_on("new") or name.in_code("new")[0]
        reason = f"{name.written} is in {line.file.path}, not {file.path}"
        found = mismatch("differs", "symbol-elsewhere", reason, line.cite(), defined=name.is_declared_on(line))
        return found.with_hint(did_you_mean(line.file.path)).with_signs(in_tests=is_test(file.path))
    said = (each for each in clause.tokens if each.kind in ("word", "quote") and each is not clause.word)
    stems = {each for token in said if not (token.grammar or noun_of(token.low)) for each in stems_of(token.text)}
    stems = {each for each in stems if len(each) > 3} - stems_of(file.path)
    if not stems or any(each in file.in_patch for each in stems) or len(change.text_files) > _FEW_FILES:
        return None
    rivals = [each for each in change.text_files if not is_changelog(each.path)]
    held = {other: sum(each in other.in_patch for each in stems) for other in rivals}
    best = max(held, key=held.__getitem__, default=None)
    if not best or held[best] < max(2, 0.6 * len(stems)):
        return FITS if best and held[best] else None
    reason = f"these words fit the change to {best.path}, not to {file.path}"
    found = mismatch("differs", "file-elsewhere", reason, best.cite(), many_words=held[best] > 2)
    return found.with_hint(did_you_mean(best.path)).with_signs(in_tests=is_test(best.path))


def _does_not_change(action: str, place: Place, text: str) -> Candidate:
    from truth_git.evidence.derived import has_most_words_of
    from truth_git.evidence.slips import is_slip_for
    from truth_git.evidence.stand_ins import files_like, likeness

    change = place.change
    others = files_like(change, place.path, text) if place.is_file else []
    status = {"add": "added", "remove": "deleted"}.get(action)
    best = next((file for file in others if file.status == status), others[0] if others else None)
    alike = likeness(place.name.rpartition(".")[0], basename(best.path).rpartition(".")[0]) if best else 0
    is_beside = best and change.exists("new", f"{dirname(best.path)}/{place.name}".lstrip("/"))
    lines = place.written_on
    # A member, a key or a product is spelled like a file too, but not like a source file in a folder.
    is_loose = not ("/" in place.path and is_source(place.name))
    found = mismatch(
        "absent",
        "file-absent",
        f"{place.path} is not in the commit",
        place.cite_absence(),
        stand_in=best,
        sole=len(others) == 1,
        namesake=best and (is_beside or dirname(best.path) == dirname(place.path) != ""),
        twin=alike >= 0.5,
        twin_declared=best and best.status != "edited",
        slip=best and is_slip_for(place.name.lower(), basename(best.path).lower()),
        shorthand=place.lookalike,
        written=any(not is_changelog(line.file.path) for line in lines),
        its_words=lines or (is_loose and has_most_words_of(change, place.path.rpartition(".")[0])),
        folder=not place.is_file,
        defined=is_source(place.name),
    )
    hint = did_you_mean(best.path) if best and (len(others) == 1 or alike >= 0.5) else None
    found = found._replace(hint=hint, unstaged=partial(_unstaged, place))
    return found._replace(prove=partial(_in_the_tree, place, found))


def _in_the_tree(place: Place, found: Candidate) -> Candidate:
    found = found.with_signs(handled=place.handled_by_code)
    if not place.in_tree:
        return found._replace(
            prove=lambda: found.with_signs(far=place.change.search(place.name)),
            foresee=lambda: (found, found.with_signs(far=True)),
        )
    if place.is_file and place.points_to_a_change:
        return FITS
    reason = f"{place.in_tree[0] if len(place.in_tree) == 1 else place.path} does not change"
    return found._replace(outcome="untouched", rule="file-untouched", reason=reason)


def _unstaged(place: Place) -> str | None:
    from truth_git.evidence.unstaged import unstaged_file

    return unstaged_file(place.change, place.covers, place.path)
