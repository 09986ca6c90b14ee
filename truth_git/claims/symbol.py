"""Claims about a name: a function, type, field, flag, variable or key that is added, removed, edited or used."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.absence import judge_absence
from truth_git.claims.finding import Finding
from truth_git.claims.presence import judge_added, judge_removed
from truth_git.claims.verdicts import Proof, against, span_of, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.names import Defined, Trace
from truth_git.evidence.orphans import edited_functions, sort_of
from truth_git.evidence.places import Place
from truth_git.message.identifiers import looks_like_code, name_in
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Mention
from truth_git.message.vocabulary import noun_of

_REWRITES = (("edit", "object"), ("remove", "from"), ("remove", "in"), ("add", "to"), ("add", "in"))


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        name = mention.text if mention.token.kind == "word" else name_in(mention.token)
        if name and mention.role != "shifted" and mention.clause.op != "keep":
            yield _judge_mention(message, mention, Trace(facts.change, name))


def _judge_mention(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    op, found = mention.clause.op, None
    is_object = mention.role == "object" and mention.head
    if is_object and op == "add":
        found = judge_added(message, mention, trace)
    elif is_object and op in ("remove", "shed"):
        found = judge_removed(message, mention, trace)
    elif mention.token.kind == "name" and _is_said_to_change(mention):
        found = _in_another_file(message, mention, trace) or _edited(message, mention, trace)
    elif (
        mention.token.kind != "assignment"
        and "=" not in message.text[mention.token.start : mention.token.end]
        and op not in ("remove", "shed", "revert")
        and not _is_negated(mention)
    ):
        found = _used(mention, trace)
    return found or (judge_absence(message, mention, trace) if mention.token.kind != "word" else None)


def _is_said_to_change(mention: Mention) -> bool:
    op, role = mention.clause.op, mention.role
    if role == "object":
        return mention.head and op in ("edit", "fix", "move", "rename")
    return role == "label" or (role == "subject" and op == "now") or (role in PLACES and mention.head and bool(op))


def _is_negated(mention: Mention) -> bool:
    clauses = (mention.clause, mention.clause.previous or mention.clause)
    return any(clause.tokens[0].low in ("not", "no", "never", "without", "instead", "rather") for clause in clauses)


def _used(mention: Mention, trace: Trace) -> Finding | None:
    lines = trace.in_code("new")
    if not lines or trace.in_code("old") or not looks_like_code(mention.token, mention.noun):
        return None
    if not trace.has_owner(lines[0]) or not trace.is_surely_code(lines[0]):
        return None
    return supported(span_of(mention), "symbol-used", f"{trace.written} stands on a new line", lines[0].cite())


def _edited(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    span, name, clause = span_of(mention), trace.written, mention.clause
    lines = [*trace.in_code("new"), *(trace.in_code("old") if mention.role != "to" else ())]
    # "X is no longer needed" and "X, kept as it is" are not borne out by an edit to X.
    words = set(re.findall(r"[a-z-]+", clause.sentence.text.lower()))
    if mention.role in ("subject", "label") and words & {"longer", "kept", "unchanged", "as-is", "untouched"}:
        return None
    if line := next(filter(trace.has_owner, lines), None):
        return supported(span, "symbol-edited", f"{name} stands on a changed line", line.cite())
    if not (trace.files or looks_like_code(mention.token, mention.noun)):
        return None
    if (line := trace.edit_inside) and trace.has_owner(line):
        return supported(span, "symbol-edited", f"a line within {name} changes", line.cite())
    is_plain = clause.firm and looks_like_code(mention.token, mention.noun) and bool(trace.change.code_files)
    return _untouched(message, mention, trace) if is_plain else None


def _untouched(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    """What a function does can change through what it calls, so its own lines prove little by themselves."""
    span, clause, role = span_of(mention), mention.clause, mention.role
    if trace.owners and (line := Trace(trace.change, trace.name).edit_inside) and clause.op in ("edit", "fix", "add"):
        owner = Trace(trace.change, trace.owners[-1]).untouched_definition
        reason = f"no line of {trace.owners[-1]} changes, but another {trace.name} does"
        return owner and against(
            message, clause, "witness", span, "symbol-untouched", reason, line.cite(), owner.cite()
        )
    # Only a plain order is worth a search of the whole tree.
    found = trace.untouched_definition if trace.files or (clause.op, role) in _REWRITES else None
    if not found or trace.name.startswith("__") or (trace.owners and not trace.files):
        return None
    reason, sort = f"no line of {trace.written} changes", sort_of(found)
    about_tests = found.definition.is_test or any(noun_of(word) == "test" for word in clause.words)
    is_order = clause.word is clause.tokens[0] and not mention.detached and not about_tests
    if sort == "type":
        gains_member = (clause.op, role) == ("add", "to") and any(
            each.noun in ("member", "function") for each in clause.having("object")
        )
        return (
            against(message, clause, "witness", span, "symbol-untouched", reason, found.cite())
            if gains_member and is_order
            else None
        )
    if sort != "function":
        return None
    rival = _edited_instead(message, trace.change, found) if trace.files and not about_tests else None
    if rival:
        is_placed = is_order and clause.op != "fix" and (role == "in" or (clause.op, role) in _REWRITES)
        reason, hint = f"{reason}; the change is in {rival.definition.name}", f"did you mean {rival.definition.name}?"
        proof: Proof = "witness" if is_placed or role == "label" else "doubt"
        return against(message, clause, proof, span, "symbol-untouched", reason, found.cite(), rival.cite(), hint=hint)
    is_suspect = clause.op in ("add", "remove", "edit", "move") and not mention.detached and role != "label"
    return against(message, clause, "doubt", span, "symbol-untouched", reason, found.cite()) if is_suspect else None


def _edited_instead(message: Message, change: Change, named: Defined) -> Defined | None:
    """Where all of the change lies in functions that the named one does not call, one that the text leaves out."""
    edited, definition = edited_functions(change) or [], named.definition
    body = "\n".join(named.file.text("new").split("\n")[definition.first_line - 1 : definition.last_line])
    if any(each.definition.name in body or definition.name in each.definition.name for each in edited):
        return None
    return next((each for each in edited if each.definition.name not in message.text and each.file is named.file), None)


def _in_another_file(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    """ "cache.py: add a check in refresh()", where the refresh() that changes is not in cache.py."""
    clause = mention.clause
    if (
        mention.role != "in"
        or len(clause.labels) != 1
        or clause.labels[0].clause.sentence is not clause.sentence
        or not looks_like_code(mention.token)
    ):
        return None
    place = Place(trace.change, clause.labels[0].text)
    if len(place.changed) != 1 or not place.changed[0].is_code or place.changed[0] in trace.files:
        return None
    if not (line := trace.edit_inside) or trace.change.unreadable:
        return None
    proof: Proof = "witness" if clause.op in ("add", "remove", "edit") and not mention.detached else "doubt"
    reason, span = f"{trace.written} is in {line.file.path}, not {place.path}", span_of(clause.labels[0])
    return against(
        message, clause, proof, span, "symbol-elsewhere", reason, line.cite(), hint=f"did you mean {line.file.path}?"
    )
