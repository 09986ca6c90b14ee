"""What follows from a name that is in neither tree.

Honest messages are full of such names: lint rules, other projects' functions, names from a draft. So absence blocks
only for the plain object or place of the change, or where the change has a near namesake that the text never mentions.
"""

from __future__ import annotations

import re

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, refused, span_of
from truth_git.evidence.change import Change
from truth_git.evidence.names import Trace
from truth_git.evidence.namesakes import Namesake, differs_in_one_word, is_misspelling, is_shorthand, namesake_of
from truth_git.evidence.paths import is_source
from truth_git.evidence.spelling import parts_of
from truth_git.evidence.versions import versions_in
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.statement import Mention

#: Verbs whose object has to be written in the code.
_NEEDS_ITS_OBJECT = ("use", "call", "set", "export", "expose", "register", "declare", "handle")
_CLOSE_LIKENESS = 0.6


def judge_absence(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    clause = mention.clause
    is_camel = len(parts_of(trace.name)) > 1 and "." not in mention.text
    if trace.nearby or not (looks_like_code(mention.token, mention.noun) or is_camel) or _is_from_elsewhere(mention):
        return None
    alone = _proof_alone(mention) if looks_like_code(mention.token, mention.noun) else None
    if (not alone and mention.token.kind == "name" and "-" in trace.name) or trace.files:
        return None
    twin = namesake_of(
        trace.change, trace.name, message.text, removed=clause.op in ("remove", "shed") and mention.role == "object"
    )
    by_twin = _proof_by(twin, mention, trace.name) if twin else None
    if not (alone or by_twin) or not trace.is_absent:
        return None
    span, reason = span_of(mention), f"{trace.written} is in neither tree"
    is_respelled = twin and clause.op == "add" and len(parts_of(trace.name)) == len(parts_of(twin.name))
    if twin and is_shorthand(trace.name, twin.name) and not is_respelled:
        return refused(span, "symbol-shorthand", f"{reason}, but may be short for {twin.name}")
    if _only_bumps_dependencies(trace.change):
        return refused(span, "part-of-a-series", f"{reason}, but may belong to a dependency")
    if not twin:
        return against(message, clause, alone or "doubt", span, "symbol-absent", reason, trace.cite_absence())
    proof: Proof = "outcome" if "outcome" in (alone, by_twin) else "doubt"
    evidence = twin.line.cite(), trace.cite_absence()
    reason, hint = f"{reason}; the change has {twin.name}", f"did you mean {twin.name}?"
    return against(message, clause.sentence, proof, span, "symbol-misnamed", reason, *evidence, hint=hint)


def _only_bumps_dependencies(change: Change) -> bool:
    """Such a message quotes the release notes of other projects."""
    moves_a_version = any(versions_in(line.text) for file in change.code_files for line in file.removed[:50])
    return moves_a_version and not any(is_source(file.path) for file in change.files)


def _is_from_elsewhere(mention: Mention) -> bool:
    """ "upstream's Store", "e.g. `foo_bar`", "as `old_name`"."""
    before = mention.clause.words[max(0, mention.index - 2) : mention.index]
    return "'s" in before or "as" in before[-1:] or not {"e.g.", "like", "such"}.isdisjoint(mention.clause.words)


def _proof_alone(mention: Mention) -> Proof | None:
    clause, role = mention.clause, mention.role
    if not (mention.head and clause.firm and clause.verb):
        return "doubt" if mention.head and clause.firm and (clause.op == "now" or role == "label") else None
    if role == "object":
        # A type can be used without being written, and `let-else` is no identifier.
        is_written_out = not re.fullmatch(r"[A-Z]\w*[a-z]\w*|\w+-.*", mention.text)
        is_used = clause.verb.lemma in _NEEDS_ITS_OBJECT and clause.verb.form != "s" and clause.word and is_written_out
        if clause.op == "add" or is_used:
            return "outcome"
        # What is removed may have stood in a draft only, and what is fixed is often a symptom.
        return "doubt" if clause.op in ("remove", "shed", "edit", "move") else None
    if role in ("in", "from", "to") and clause.op in ("add", "remove", "edit", "move"):
        is_callable = mention.token.called or mention.noun == "function" or not mention.token.marked
        return (
            "outcome"
            if is_callable and not mention.detached and mention.token.kind == "name" and not mention.text.isupper()
            else "doubt"
        )
    if role == "with" and clause.op == "add" and mention.noun in ("function", "flag", "member"):
        return "outcome"
    return "doubt" if clause.op != "fix" and not mention.aside else None


def _proof_by(twin: Namesake, mention: Mention, name: str) -> Proof | None:
    clause, token = mention.clause, mention.token
    if (
        is_misspelling(name, twin.name)
        or is_shorthand(twin.name, name)
        or (clause.op == "remove" and mention.role == "object")
    ):
        return "doubt"
    is_flag = token.kind == "flag"
    if differs_in_one_word(name, twin.name) and (twin.fate != "used" or is_flag or (clause.firm and bool(clause.op))):
        return "outcome"
    if not clause.op:
        return "doubt" if twin.fate != "used" else None
    is_central = mention.head and not mention.aside and clause.firm
    is_declared = twin.fate == "defined" and (mention.noun in ("function", "type") or token.called)
    is_close = twin.likeness >= _CLOSE_LIKENESS and (twin.fate != "used" or mention.role == "object")
    return "outcome" if is_central and (is_declared or is_close) else "doubt"
