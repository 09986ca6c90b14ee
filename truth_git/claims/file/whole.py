"""A file that is itself said to be added or deleted."""

from __future__ import annotations

from truth_git.claims.claim import proof_if
from truth_git.claims.file.claim import FileClaim
from truth_git.claims.file.unchanged import judge_unchanged
from truth_git.claims.finding import Finding
from truth_git.evidence.paths import is_source
from truth_git.evidence.places import Place
from truth_git.message.vocabulary import noun_of, singular

_THE_TREE = frozenset("repo repository git tracking root project tree codebase directory".split())


def judge_whole_file(claim: FileClaim) -> Finding | None:
    place, adds = claim.place, claim.clause.op == "add"
    with_verb = claim.at(claim.mention.span_with_verb)
    same, opposite = (place.arrivals, place.departures) if adds else (place.departures, place.arrivals)
    if same:
        done = "added" if adds else "deleted"
        return with_verb.supported(f"file-{done}", f"{place.path} is {done}", same[0].cite())
    is_entry = _is_entry_of_a_list(claim)
    if place.changed and not opposite:
        return _only_edited(claim, is_entry=is_entry)
    # A file that really goes takes its mentions with it. It is a new one that may be what is "added".
    lines = [line for line in place.written_on if not opposite or (line.side == "new") == adds]
    is_data = is_entry or any(line.file.is_code and not (opposite and is_source(line.file.path)) for line in lines)
    # Another file that really goes shows that "from the docs" is a folder, and no list.
    is_mistaken = not adds and claim.stand_in and not claim.change.exists("new", claim.stand_in)
    is_data &= not (is_mistaken and not place.written_on)
    if claim.clause.is_conditional or (is_data and (opposite or place.in_tree)):
        return None
    if opposite and len(opposite) == len(place.changed):
        reason = f"{opposite[0].path} is {'deleted, not added' if adds else 'added, not deleted'}"
        # Users are told to create the file that is no longer shipped.
        is_advice = claim.clause.lemma == "create" and not claim.clause.is_in_subject
        return with_verb.against(proof_if(not is_advice), "file-opposite", reason, opposite[0].cite())
    if opposite or not place.is_file or place.written_on:
        return None
    # "Deletes the lock file" may be what a script does, unless the change does as much to another file.
    alike = (file for file in claim.change.files if place.name.endswith(f".{file.suffix}"))
    does_the_like = any(file.status == ("added" if adds else "deleted") for file in alike)
    is_behaviour = claim.clause.form == "s" and not does_the_like
    # "To the skip list" is a place, but "to measure the start-up" a purpose.
    goes_to_a_list = is_entry and (
        not does_the_like or any(word.endswith(("list", "ignore")) for word in claim.clause.words)
    )
    goes_to_a_list &= not place.staging_hint()
    # So is "Makefile: add a.c".
    goes_to_a_list |= any(Place(claim.change, label.text).changed for label in claim.clause.own_labels)
    # Under "Add an init command", it is the command that creates the file.
    is_behaviour |= claim.clause.lemma == "create" and not does_the_like and bool(claim.clause.lead)
    is_meant = (adds and not (_is_described(claim) or _follows_a_plural(claim))) or (
        not adds and (place.in_tree or is_mistaken)
    )
    return judge_unchanged(claim, proof_if(is_meant and not (is_behaviour or goes_to_a_list)))


def _follows_a_plural(claim: FileClaim) -> bool:
    """ "Drop unused macros a.c" leaves out a "from", and "new translations en.json" an "of"."""
    before = claim.clause.tokens[claim.mention.index - 1]
    return before is not claim.clause.word and singular(before.low) != before.low and noun_of(before.low) != "file"


def _is_described(claim: FileClaim) -> bool:
    """In "add the billing TASK.md", the name may be that of a sort of file, and the new one be called billing.md."""
    words = [token.low for token in claim.clause.object_phrase if token.kind == "word" and len(token.text) > 3]
    return any(word in (claim.stand_in or "").lower().rpartition("/")[2] for word in words)


def _is_entry_of_a_list(claim: FileClaim) -> bool:
    """ "Remove a.py from the list" is about an entry, but "from the repository" about the file."""
    clause = claim.clause
    after = clause.words[claim.mention.index :]
    names_a_folder = any("/" in each.text for each in clause.having("to", "from"))
    return ("to" if clause.op == "add" else "from") in after and _THE_TREE.isdisjoint(after) and not names_a_folder


def _only_edited(claim: FileClaim, *, is_entry: bool) -> Finding | None:
    place, clause = claim.place, claim.clause
    file = place.changed[0]
    if not place.is_file or place.written_on:
        return None
    if clause.op == "add" or is_entry or not file.text("new").strip():
        return claim.supported("file-edited", f"{place.path} changes", file.cite())
    is_all_that_is_said = clause.word and len(clause.tokens) <= claim.mention.index + 2 and not _follows_a_plural(claim)
    reason = f"{place.path} is edited, not deleted"
    with_verb = claim.at(claim.mention.span_with_verb)
    return with_verb.against(proof_if(is_all_that_is_said), "file-remains", reason, file.cite())
