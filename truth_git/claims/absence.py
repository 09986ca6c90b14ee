"""What follows from a name that is in neither tree.

Honest messages are full of such names: lint rules, other projects' functions, names from a draft. So absence blocks
only for the plain object or place of the change, or where the change has a stand-in that the text never mentions.
"""

from __future__ import annotations

import re

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, refused, span_of
from truth_git.evidence.change import Change
from truth_git.evidence.names import Trace
from truth_git.evidence.namesakes import (
    Namesake,
    differs_in_one_word,
    is_shorthand,
    misspelt_from,
    namesake_of,
    newcomer_like,
)
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.spelling import parts_of
from truth_git.evidence.versions import versions_in
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Mention

#: Verbs whose object has to be written in the code.
_NEEDS_ITS_OBJECT = frozenset("use call set export expose register declare handle pass check respect read".split())
_CLOSE_LIKENESS = 0.6


def judge_absence(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    is_code = looks_like_code(mention.token, mention.noun)
    is_camel = len(parts_of(trace.name)) > 1 and "." not in mention.text
    if not (is_code or is_camel) or _is_from_elsewhere(mention) or not trace.is_outside_change:
        return None
    # `clippy::too_many_lines` belongs to another project.
    if trace.owners and (
        trace.owners[0] == "clippy"
        or (trace.owners[0].islower() and Trace(trace.change, trace.owners[0]).is_outside_change)
    ):
        return None
    alone = _proof_alone(mention) if is_code else None
    if mention.token.kind == "name" and re.fullmatch(r"[a-z0-9.-]+", trace.name) and alone != "outcome":
        # Tools, branches and packages are named like this.
        return None
    is_removed = mention.clause.op in ("remove", "shed") and mention.role == "object"
    twin = namesake_of(trace.change, trace.name, message.text, removed=is_removed)
    by_twin = _proof_by(twin, mention, trace.name) if twin else None
    if twin and is_shorthand(twin.name, trace.name) and len(parts_of(twin.name)) > 3:
        # One word too many in a long name is a slip.
        alone = alone and "doubt"
    elif "outcome" not in (alone, by_twin) and _is_surely_ours(mention) and not is_removed:
        newcomer = newcomer_like(trace.change, trace.name, message.text, is_function=_is_function(mention))
        twin, by_twin = (twin or newcomer, "outcome") if newcomer else (twin, by_twin)
    if not (alone or by_twin) or not trace.is_absent:
        return None
    return _verdict(message, mention, trace, twin, "outcome" if "outcome" in (alone, by_twin) else "doubt")


def _verdict(message: Message, mention: Mention, trace: Trace, twin: Namesake | None, proof: Proof) -> Finding | None:
    span, reason = span_of(mention), f"{trace.written} is in neither tree"
    is_added = mention.clause.op == "add" and mention.role == "object"
    is_respelled = twin and is_added and len(parts_of(trace.name)) == len(parts_of(twin.name))
    if twin and is_shorthand(trace.name, twin.name) and not is_respelled:
        return refused(span, "symbol-shorthand", f"{reason}, but may be short for {twin.name}")
    if _only_bumps_dependencies(trace.change):
        return refused(span, "part-of-a-series", f"{reason}, but may belong to a dependency")
    said, meant = mention.clause.sentence, misspelt_from(trace.change, trace.name)
    if meant and not is_added:
        evidence = (trace.cite_absence(),)
        return against(
            message, said, "doubt", span, "symbol-misnamed", reason, *evidence, hint=f"did you mean {meant}?"
        )
    if not twin:
        hint = f"did you mean {meant}?" if meant else trace.change.unstaged_hint(trace.name)
        return against(message, said, proof, span, "symbol-absent", reason, trace.cite_absence(), hint=hint)
    reason, hint = f"{reason}; the change has {twin.name}", f"did you mean {twin.name}?"
    return against(
        message, said, proof, span, "symbol-misnamed", reason, twin.line.cite(), trace.cite_absence(), hint=hint
    )


def _only_bumps_dependencies(change: Change) -> bool:
    """Such a message quotes the release notes of other projects."""
    moves_a_version = any(versions_in(line.text) for file in change.code_files for line in file.removed[:50])
    return moves_a_version and not any(is_source(file.path) for file in change.files)


def _is_from_elsewhere(mention: Mention) -> bool:
    """ "upstream's Store", "e.g. `foo_bar`", "as `old_name`", "`handle_XXX`"."""
    words = mention.clause.words
    before = words[max(0, mention.index - 2) : mention.index]
    is_example = not {"e.g.", "like", "such", "clippy", "lint", "warning", "warnings"}.isdisjoint(words)
    is_pattern = bool(re.search(r"XX|_[NX]$|foo|Foo", mention.text)) or words[mention.index + 1 :][:1] == ["*"]
    is_symptom = mention.clause.op == "fix" and mention.text.endswith(("Error", "Warning", "Exception"))
    return is_symptom or "'s" in before or before[-1:] == ["as"] or is_example or is_pattern


def _is_function(mention: Mention) -> bool:
    return mention.token.called or mention.noun == "function" or "::" in mention.text


def _is_surely_ours(mention: Mention) -> bool:
    """Whether it is spelled as only code is, in words that report the change."""
    clause, token = mention.clause, mention.token
    names_a_test = bool(re.match(r"test_|[Tt]est[A-Z]", token.text))
    is_variable = "_" in token.text and token.text.partition("=")[0].isupper()
    is_object = mention.role == "object" and clause.op in ("add", "move", "edit")
    is_exact = _is_function(mention) or names_a_test or is_variable or token.kind == "flag" or mention.noun == "member"
    is_entry = clause.tokens[0] is token and bool(clause.siblings) and clause.firm
    # A purpose or a means still tells of the change. A reason or a condition does not.
    is_means = (
        clause.word is clause.tokens[0]
        and clause.previous is not None
        and clause.previous.firm
        and (_is_function(mention) or names_a_test)
    )
    is_report = bool(clause.op) and (clause.firm or is_means) and clause.op != "revert"
    is_symptom = clause.op == "fix" and not (names_a_test or _is_function(mention))
    return (is_exact or is_object) and (is_report or is_entry) and not mention.aside and not is_symptom


def _proof_alone(mention: Mention) -> Proof | None:
    clause, role = mention.clause, mention.role
    if not (mention.head and clause.firm and clause.verb):
        return "doubt" if clause.firm and (clause.op == "now" or role == "label") else None
    if role == "object":
        # A type can be used without being written, and `let-else` is no identifier.
        is_written_out = not re.fullmatch(r"[A-Z]\w*[a-z]\w*|\w+-.*", mention.text)
        is_used = clause.verb.lemma in _NEEDS_ITS_OBJECT and clause.word is not None and is_written_out
        if clause.op == "add" or is_used:
            return "outcome"
        # What is removed may have stood in a draft only, and what is fixed is often a symptom.
        return "doubt" if clause.op != "fix" else None
    if role in PLACES and clause.op in ("add", "remove", "edit", "move"):
        is_function = _is_function(mention) or not (mention.token.marked or mention.text.isupper())
        return "outcome" if is_function and not mention.detached and mention.token.kind == "name" else "doubt"
    if role == "with" and clause.op in ("add", "edit") and mention.noun in ("function", "flag", "member"):
        return "outcome"
    return "doubt" if clause.op != "fix" and not mention.aside else None


def _proof_by(twin: Namesake, mention: Mention, name: str) -> Proof | None:
    clause = mention.clause
    is_example = mention.aside and is_test(twin.line.file.path) and "test" not in name.lower()
    if is_shorthand(twin.name, name) or is_example:
        return "doubt"
    is_report = clause.firm and bool(clause.op)
    if differs_in_one_word(name, twin.name) and (twin.fate != "used" or mention.token.kind == "flag" or is_report):
        return "outcome"
    if not clause.op:
        return "doubt" if twin.fate != "used" else None
    is_close = twin.likeness >= _CLOSE_LIKENESS and (twin.fate != "used" or mention.role == "object")
    return (
        "outcome"
        if is_close and is_report and mention.head and not mention.aside and twin.fate != "removed"
        else "doubt"
    )
