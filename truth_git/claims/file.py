"""Claims that a file is added, deleted or edited, or is the place of a change."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, span_of, span_with_verb, supported
from truth_git.evidence.facts import Facts
from truth_git.evidence.namesakes import likeness
from truth_git.evidence.paths import is_prose, is_test, suffix_of
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Clause, Mention

_DENIALS = frozenset("unchanged untouched no not stay stays kept remain remains already still same skipped".split())


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        if (
            mention.token.kind == "path"
            and mention.role not in ("shifted", "cited", "with")
            and not _is_denied(mention)
        ):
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
    if role == "subject" and clause.op != "now":
        return None
    if place.changed:
        return _edited(message, mention, place)
    proof = _proof_of_edit(mention, place) if place.is_file and clause.firm else None
    return _untouched(message, mention, place, proof) if proof else None


def _whole_file(message: Message, mention: Mention, place: Place) -> Finding | None:
    clause, span = mention.clause, span_with_verb(mention)
    adds = clause.op == "add"
    came = [file for file in place.changed if place.covers(file.new_path) and not place.covers(file.old_path)]
    went = [file for file in place.changed if place.covers(file.old_path) and not place.covers(file.new_path)]
    same, opposite = (came, went) if adds else (went, came)
    if same:
        done = "added" if adds else "deleted"
        return supported(span, f"file-{done}", f"{place.path} is {done}", same[0].cite())
    if not place.is_file or place.written_on:
        return None
    if opposite and len(opposite) == len(place.changed):
        reason = f"{opposite[0].path} is {'deleted, not added' if adds else 'added, not deleted'}"
        return against(message, clause, "witness", span, "file-opposite", reason, opposite[0].cite())
    if place.changed:
        if adds or clause.having("from", "in"):
            return supported(span_of(mention), "file-edited", f"{place.path} changes", place.changed[0].cite())
        reason = f"{place.path} is edited, not deleted"
        return against(message, clause, "witness", span, "file-remains", reason, place.changed[0].cite())
    if not clause.firm:
        return None
    return _untouched(message, mention, place, "witness" if adds or place.in_tree else "doubt")


def _edited(message: Message, mention: Mention, place: Place) -> Finding | None:
    file = place.changed[0]
    return supported(span_of(mention), "file-edited", f"{file.path} is {file.status}", file.cite())


def _proof_of_edit(mention: Mention, place: Place) -> Proof | None:
    """What it proves if a file in this role does not change."""
    clause, role, op = mention.clause, mention.role, mention.clause.op
    if role == "label":
        return "witness" if op or _is_subject_area(clause) or _siblings_change(clause, place) else None
    if role == "object" and op in ("edit", "rename", "move"):
        return "witness" if mention.head or mention.index == 1 else None
    if role == "object" and op == "fix":
        return "doubt" if mention.head else None
    if role == "subject":
        return "doubt" if mention.head else None
    if role == "object" or not mention.head or not op:
        return None
    if role == "from":
        return "witness" if op in ("remove", "move") and not mention.detached else None
    if role == "to":
        return "witness" if op in ("add", "move", "edit") and not mention.detached else None
    if op == "fix":
        return "doubt"
    return "witness" if op != "now" and not mention.detached else "doubt"


def _is_subject_area(clause: Clause) -> bool:
    return clause.sentence.start == 0 and clause.tokens[-1].low == ":"


def _siblings_change(clause: Clause, place: Place) -> bool:
    """Whether the other entries of its list are changed files, which makes it a list of changes."""
    labels = [label for sibling in clause.siblings if sibling is not clause for label in sibling.having("label")[:1]]
    changed = [bool(Place(place.change, label.text).changed) for label in labels if label.token.kind == "path"]
    return bool(changed) and sum(changed) >= 0.75 * len(changed)


def _untouched(message: Message, mention: Mention, place: Place, proof: Proof) -> Finding | None:
    span, clause = span_of(mention), mention.clause
    if place.in_tree is None or place.lookalike or place.written_on or place.handled_by_code:
        return None
    hint = place.staging_hint()
    twin = _stand_in(message, place)
    hint = hint or (f"did you mean {twin}?" if twin else None)
    if place.in_tree:
        reason = f"{place.in_tree[0]} does not change"
        return against(message, clause, proof, span, "file-untouched", reason, place.cite_absence(), hint=hint)
    is_added = clause.op == "add" and mention.role == "object"
    if not (twin or is_added or hint):
        return None
    if place.change.search(place.name) != []:
        proof = "doubt"
    elif proof == "witness" and clause.op != "remove":
        proof = "outcome"
    reason = f"{place.path} is in neither tree"
    return against(message, clause, proof, span, "file-absent", reason, place.cite_absence(), hint=hint)


def _stand_in(message: Message, place: Place) -> str | None:
    """The changed file of the same sort that is most like this one, of those that the message does not name."""
    named = fold(message.text)
    sort = (suffix_of(place.name), is_test(place.path), is_prose(place.path))
    unnamed = [
        file.path for file in place.change.files if file.suffix == sort[0] and fold(basename(file.path)) not in named
    ]
    return max(unnamed, key=lambda path: likeness(place.path, path), default=None)
