"""Claims that a file is added, deleted or edited, or is the place of a change."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, span_of, span_with_verb, supported
from truth_git.evidence.facts import Facts
from truth_git.evidence.namesakes import is_misspelling, likeness
from truth_git.evidence.paths import is_changelog, is_data, is_prose, is_source, is_test, suffix_of
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Clause, Mention
from truth_git.report import Evidence

_CHANGES = ("add", "remove", "edit", "rename", "move", "replace")
_THE_TREE = frozenset("repo repository git tracking root project tree codebase directory".split())
_DENIALS = frozenset("unchanged untouched no not stay stays kept remain remains already still same skipped".split())


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        if mention.token.kind == "path" and mention.role != "shifted" and not _is_denied(mention):
            yield _judge_mention(message, mention, Place(facts.change, mention.text))


def _is_denied(mention: Mention) -> bool:
    if mention.clause.op == "keep":
        return True
    words = mention.clause.sentence.text.lower().replace("(", " ").replace(")", " ").replace(",", " ").split()
    return mention.role in ("label", "subject") and mention.clause.op != "now" and not _DENIALS.isdisjoint(words[:7])


def _judge_mention(message: Message, mention: Mention, place: Place) -> Finding | None:
    clause, role = mention.clause, mention.role
    if role == "object" and mention.head and clause.op in ("add", "remove"):
        return _whole_file(message, mention, place)
    is_cited = role in ("cited", "with") or (role == "subject" and clause.op != "now")
    if place.changed:
        is_new = place.is_file and place.changed[0].status == "added"
        return _edited(message, mention, place) if is_new or not is_cited else None
    proof = _proof_of_edit(message, mention, place) if place.is_file and clause.firm and not is_cited else None
    if (
        place.is_file
        and not is_cited
        and mention.head
        and role != "label"
        and clause.op not in ("", "now", "bring")
        and _listed_with_changed(mention, place)
    ):
        proof = "witness"
    return (_untouched(message, mention, place, proof) if proof else None) or _misnamed(message, mention, place)


def _whole_file(message: Message, mention: Mention, place: Place) -> Finding | None:
    clause, span = mention.clause, span_with_verb(mention)
    adds = clause.op == "add"
    came = [file for file in place.changed if place.covers(file.new_path) and not place.covers(file.old_path)]
    went = [file for file in place.changed if place.covers(file.old_path) and not place.covers(file.new_path)]
    same, opposite = (came, went) if adds else (went, came)
    if same:
        done = "added" if adds else "deleted"
        return supported(span, f"file-{done}", f"{place.path} is {done}", same[0].cite())
    # "Remove a.py from the list" is about an entry, but "from the repository" about the file.
    after = clause.words[mention.index :]
    is_entry = (
        ("to" if adds else "from") in after
        and _THE_TREE.isdisjoint(after)
        and not any("/" in each.text for each in clause.having("to", "from"))
    )
    if (
        not place.is_file
        or (place.written_on and (not opposite or is_entry))
        or (is_entry and place.in_tree and not place.changed)
    ):
        return None
    if opposite and len(opposite) == len(place.changed):
        reason = f"{opposite[0].path} is {'deleted, not added' if adds else 'added, not deleted'}"
        return against(message, clause, "witness", span, "file-opposite", reason, opposite[0].cite())
    if place.changed:
        if adds or is_entry or not place.changed[0].text("new").strip():
            return supported(span_of(mention), "file-edited", f"{place.path} changes", place.changed[0].cite())
        reason = f"{place.path} is edited, not deleted"
        is_whole = clause.word is not None and not clause.tokens[mention.index + 1 :][1:]
        return against(
            message, clause, "witness" if is_whole else "doubt", span, "file-remains", reason, place.changed[0].cite()
        )
    if not clause.firm:
        return None
    return _untouched(message, mention, place, "witness" if adds or place.in_tree else "doubt")


def _edited(message: Message, mention: Mention, place: Place) -> Finding | None:
    file, clause = place.changed[0], mention.clause
    if (
        clause.op == "move"
        and mention.role in ("from", "to")
        and (reversed_ := _moves_the_other_way(message, mention, place))
    ):
        return reversed_
    adds = (clause.op, mention.role) == ("add", "to")
    if (adds or (clause.op, mention.role) == ("remove", "from")) and len(place.changed) == 1 and not mention.detached:
        if not file.changed("new" if adds else "old") and file.patch and clause.word and not file.is_data:
            # Code can take a thing away by gaining a filter, and offer one by losing a guard.
            proof: Proof = (
                "doubt"
                if is_source(file.path) or file.suffix in ("yml", "yaml", "toml", "json") or clause.having("object")
                else "witness"
            )
            reason, span = (
                f"{file.path} only {'loses' if adds else 'gains'} lines",
                (clause.word.start, mention.token.end),
            )
            return against(message, clause, proof, span, "file-opposite", reason, file.cite())
        if mention.index == 2 and clause.word is clause.tokens[0]:
            return supported(
                (clause.tokens[0].start, mention.token.end), "file-edited", f"{file.path} is {file.status}", file.cite()
            )
    return supported(span_of(mention), "file-edited", f"{file.path} is {file.status}", file.cite())


def _moves_the_other_way(message: Message, mention: Mention, place: Place) -> Finding | None:
    """What is moved from a place that only gains, to one that only loses."""
    ends = [
        [Place(place.change, each.text) for each in mention.clause.having(role) if each.token.kind == "path"]
        for role in ("from", "to")
    ]
    if len(ends[0]) != 1 or len(ends[1]) != 1:
        return None
    source, target = ends[0][0], ends[1][0]
    gains = all(not source.covers(file.old_path) or (file.added and not file.removed) for file in source.changed)
    loses = all(not target.covers(file.new_path) or len(file.removed) > 2 * len(file.added) for file in target.changed)
    if not (source.changed and target.changed and gains and loses):
        return None
    reason = f"it is {target.path} that loses, and {source.path} that gains"
    return against(
        message, mention.clause, "witness", span_of(mention), "rename-reversed", reason, source.changed[0].cite()
    )


def _proof_of_edit(message: Message, mention: Mention, place: Place) -> Proof | None:
    """What it proves if a file in this role does not change."""
    clause, role, op = mention.clause, mention.role, mention.clause.op
    if role == "label":
        changed, listed = _siblings_changed(clause, place)
        if listed >= 2 and changed < 0.6 * listed:
            return None
        # In a list of failing tests, each label says what was mended, and not where.
        if is_test(place.path) and "fail" in message.subject:
            return "doubt"
        says_so = bool(op) or any(each.previous is clause and each.op in _CHANGES for each in message.clauses)
        return "witness" if says_so or _is_subject_area(clause) or 2 <= changed >= 0.75 * listed else None
    if role == "object" and op in ("edit", "rename", "move", "replace"):
        # "Update README.md headings" is about the file, but "update setup.cfg example" may be about anyone's.
        is_owner = is_prose(place.name) or is_source(place.name)
        return "witness" if mention.head or (mention.index == 1 and is_owner) else None
    if role == "object" and op == "fix":
        is_owner = mention.index == 1 and not is_test(place.path) and _only_edits_its_like(message, place)
        return "witness" if is_owner else "doubt" if mention.head else None
    if role == "subject":
        # A script or a test does something new when what it calls changes. A document does not.
        return None if not mention.head else "witness" if is_prose(place.name) else "doubt"
    if role == "object" or not mention.head or not op:
        return None
    if role == "from":
        # What is extracted may for now be only copied.
        is_copy = op == "move" and not any(
            file.removed for file in place.change.code_files if is_source(file.path) and len(file.removed) > 3
        )
        return (
            None
            if op not in ("remove", "move", "edit", "shed") or mention.detached
            else "doubt"
            if is_copy
            else "witness"
        )
    if role == "to":
        return "witness" if op in ("add", "move", "edit") and not mention.detached else None
    is_vague = op in ("other", "bring", "now") and not (clause.verb and clause.verb.form == "base")
    if is_vague:
        return None
    # A fault shows in one file and is often mended in another, so there the change has to point at a neighbour.
    if (op != "fix" and not mention.detached) or _has_lone_neighbour(place):
        return "witness"
    is_order = clause.word is clause.tokens[0] and clause.verb is not None and clause.verb.form != "s"
    if (
        is_order
        and op in (*_CHANGES, "fix")
        and not is_test(place.path)
        and (is_prose(place.name) or _only_edits_its_like(message, place))
    ):
        return "witness"
    return "doubt" if op in (*_CHANGES, "fix") else None


def _only_edits_its_like(message: Message, place: Place) -> bool:
    """Whether a file of the same sort changes, and the text names no changed file at all."""
    twin = _stand_in(message, place)
    names_none = not any(basename(file.path) in message.text for file in place.change.code_files)
    return twin is not None and not is_test(twin) and names_none and suffix_of(place.name) not in ("c", "h", "cpp")


def _has_lone_neighbour(place: Place) -> bool:
    """Whether the change is to one file, which is of the same sort as this one and stands beside it."""
    files = [file for file in place.change.text_files if not is_changelog(file.path)]
    named = place.in_tree[0] if place.in_tree and len(place.in_tree) == 1 else None
    return (
        len(files) == 1
        and named is not None
        and files[0].suffix == suffix_of(named)
        and dirname(files[0].path) == dirname(named)
        and is_test(named) == is_test(files[0].path)
    )


def _listed_with_changed(mention: Mention, place: Place) -> bool:
    """ "Fix a.py, b.py and c.py", where the others all change."""
    others = [each for each in mention.clause.having(mention.role) if each is not mention and each.token.kind == "path"]
    return len(others) > 1 and all(Place(place.change, each.text).changed for each in others)


def _is_subject_area(clause: Clause) -> bool:
    return clause.sentence.start == 0 and clause.tokens[-1].low == ":"


def _siblings_changed(clause: Clause, place: Place) -> tuple[int, int]:
    """How many other entries of its list are changed files, and how many are files. That tells a list of changes."""
    labels = [label for sibling in clause.siblings if sibling is not clause for label in sibling.having("label")[:1]]
    changed = [bool(Place(place.change, label.text).changed) for label in labels if label.token.kind == "path"]
    return sum(changed), len(changed)


def _untouched(message: Message, mention: Mention, place: Place, proof: Proof) -> Finding | None:
    span, clause = span_of(mention), mention.clause
    is_outside = any(
        word.startswith(("~", "/", "$", "%")) and word.endswith(place.name)
        for word in re.findall(r"[^\s`'\"(),]*\w", message.text)
    )
    if place.in_tree is None or is_outside or place.lookalike or place.handled_by_code:
        return None
    # A file that is deleted for having been moved leaves no trace at the other end.
    if clause.op == "move" and any(place.resembles(file.path) for file in place.change.files):
        return None
    if place.written_on:
        # A changelog that repeats the claim is no excuse for it, but a link that is put right is.
        if (
            mention.role not in ("to", "in", "label")
            or not place.in_tree
            or any(file.is_code for file in (line.file for line in place.written_on))
        ):
            return None
        proof = (
            proof
            if all(is_changelog(line.file.path) for line in place.written_on) and place.change.code_files
            else "doubt"
        )
    # A program mends its own records when it runs.
    proof = "doubt" if is_data(place.name) else proof
    hint = place.staging_hint()
    twin = _stand_in(message, place)
    hint = hint or (f"did you mean {twin}?" if twin else None)
    if place.in_tree:
        reason = f"{place.in_tree[0] if len(place.in_tree) == 1 else place.path} does not change"
        return against(message, clause, proof, span, "file-untouched", reason, place.cite_absence(), hint=hint)
    is_added = clause.op == "add" and mention.role == "object"
    is_in_known_folder = "/" in place.path and any(
        dirname(file.path) == dirname(place.path) for file in place.change.files
    )
    if not (twin or (is_added and clause.word) or hint or is_in_known_folder):
        return None
    is_slip = twin is not None and not is_added and is_misspelling(place.name, basename(twin))
    if is_slip or place.change.search(place.name) != []:
        proof = "doubt"
    elif proof == "witness" and clause.op != "remove":
        proof = "outcome"
    reason = f"{place.path} is in neither tree"
    return against(message, clause, proof, span, "file-absent", reason, place.cite_absence(), hint=hint)


def _misnamed(message: Message, mention: Mention, place: Place) -> Finding | None:
    """In any role: no such file anywhere, while a new one of nearly that name goes unmentioned."""
    twin = _stand_in(message, place) if place.is_file else None
    clause = (
        mention.clause.previous
        if mention.clause.previous and not mention.clause.word and mention.index == 0
        else mention.clause
    )
    is_created = clause.firm and (
        (clause.op == "add" and mention.role in ("object", "cited", "subject")) or mention.role == "label"
    )
    least = 0 if is_created else 0.01 if twin and dirname(twin) == dirname(place.path) != "" else 0.5
    if not twin or likeness(place.name.rpartition(".")[0], basename(twin).rpartition(".")[0]) < least:
        return None
    if (
        place.change.exists("old", twin)
        or place.in_tree != []
        or place.lookalike
        or place.written_on
        or place.change.search(place.name) != []
    ):
        return None
    reason, hint = f"{place.path} is in neither tree; the change adds {twin}", f"did you mean {twin}?"
    said, evidence = mention.clause.sentence, (Evidence(twin), place.cite_absence())
    return against(message, said, "outcome", span_of(mention), "file-absent", reason, *evidence, hint=hint)


def _stand_in(message: Message, place: Place) -> str | None:
    """The changed file of the same sort that is most like this one, of those that the message does not name."""
    named = fold(message.text)
    suffix = suffix_of(place.name)
    unnamed = [
        file.path for file in place.change.files if file.suffix == suffix and fold(basename(file.path)) not in named
    ]
    return max(unnamed, key=lambda path: likeness(place.path, path), default=None)
