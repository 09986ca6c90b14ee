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
_NEEDS_ITS_OBJECT = frozenset(
    "use call set export expose register declare handle pass check respect read allow honor honour accept".split()
)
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
    alone = _proof_alone(mention, trace.change) if is_code else None
    if mention.token.kind == "name" and re.fullmatch(r"[a-z0-9.-]+", trace.name) and alone != "outcome":
        # Tools, branches and packages are named like this.
        return None
    is_removed = mention.clause.op in ("remove", "shed", "replace") and mention.role == "object"
    twin = namesake_of(trace.change, trace.name, message.text, removed=is_removed)
    by_twin = _proof_by(twin, mention, trace.name) if twin else None
    if twin and is_shorthand(twin.name, trace.name) and len(parts_of(twin.name)) > 3:
        # One word too many in a long name is a slip.
        alone = alone and "doubt"
    elif (
        "outcome" not in (alone, by_twin)
        and is_code
        and _is_reported(mention)
        and (_is_exact(mention) or not mention.text[0].isupper())
        and not is_removed
    ):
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
    # What a later step moves or edits may be a name from an earlier one.
    proof = "witness" if proof == "outcome" and mention.clause.op != "add" else proof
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


def _is_exact(mention: Mention) -> bool:
    """Whether the spelling or the noun beside it says that it is a function, a test, a flag or a variable."""
    text = mention.text.partition("=")[0]
    is_spelled_so = mention.token.kind == "flag" or bool(re.match(r"test_|[Tt]est[A-Z]|[A-Z]+_[A-Z_\d]+$", text))
    return is_spelled_so or _is_function(mention) or mention.noun in ("member", "flag", "setting")


def _is_reported(mention: Mention) -> bool:
    """Whether it stands in words that report the change. A means does, but a reason or a condition does not."""
    clause, previous = mention.clause, mention.clause.previous
    is_means = clause.word is clause.tokens[0] and previous is not None and previous.firm
    is_means &= (
        _is_function(mention)
        or mention.text.lower().startswith("test")
        or (previous is not None and previous.words[-1] == "by")
    )
    is_entry = clause.tokens[0] is mention.token and bool(clause.siblings)
    is_symptom = clause.op == "fix" and not _is_exact(mention)
    is_report = (clause.firm and bool(clause.op or is_entry)) or is_means
    return (
        is_report
        and clause.op != "revert"
        and not (mention.aside or is_symptom)
        and (not mention.detached or _is_function(mention))
    )


def _shares_a_word(mention: Mention, change: Change) -> bool:
    first = mention.text.partition("_")[0] + "_"
    return any(first in file.patch for file in change.code_files)


def _proof_alone(mention: Mention, change: Change) -> Proof | None:
    clause, role = mention.clause, mention.role
    if not (mention.head and clause.firm and clause.verb):
        return "doubt" if clause.firm and (clause.op == "now" or role == "label") else None
    if clause.op == "fix" or mention.aside:
        # What is fixed is often a symptom.
        return None
    if role == "object":
        # A type can be used without being written, and `let-else` is no identifier.
        is_written_out = mention.token.called or not re.fullmatch(r"[A-Z]\w*[a-z]\w*|\w+-.*", mention.text)
        is_used = clause.verb.lemma in _NEEDS_ITS_OBJECT and clause.word is not None and is_written_out
        # A library sets SO_REUSEADDR for its caller, but a variable of the project's own shares a word with the change.
        is_used &= not mention.text.isupper() or _shares_a_word(mention, change)
        # What is removed may have stood in a draft only.
        return "outcome" if clause.op == "add" or is_used or (clause.op == "move" and mention.noun) else "doubt"
    is_changed = clause.op in ("add", "remove", "edit", "move") and not mention.detached
    if role in PLACES and is_changed and mention.token.kind == "name":
        return "outcome" if _is_function(mention) or not (mention.token.marked or mention.text.isupper()) else "doubt"
    is_part = role in ("with", "to") and mention.noun in ("function", "flag", "member")
    return "outcome" if is_part and clause.op not in ("remove", "shed") else "doubt"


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
