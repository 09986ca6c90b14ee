"""Work that is called implemented or complete, over a change that leaves stubs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause
from truth_git.message.tokens import span_over
from truth_git.report import Evidence, Notice, Verdict, listed
from truth_git.text.spelling import stems_of

if TYPE_CHECKING:
    from truth_git.evidence.stubs import Stub

_SIGNS = ("todo", "fixme", "implement", "stub", "placeholder", "pass\n", "...\n")
_DONE = (
    r"\b(?:is|are|implementation) (?:now |fully )*(?:complete|implemented|finished|done)\b|^finish"
    r"|\b(?:full|complete) implementation|\bfully (?:functional|working)"
)
_MARKERS = r"(?:stubs?|todos?|fixmes?|placeholders?)"
_NONE_LEFT = (
    rf"(?i)\b(?:no|without(?: any)?) (?:more |remaining )?{_MARKERS}(?:(?:,| or| and|, or) {_MARKERS})*"
    r"(?: (?:are |is )?(?:left|remains?|remaining))?(?=$|[,;)])"
)
_OWNED = (
    r"(?i)stub|placeholder|scaffold|skeleton|\btodo|\bwip\b|not (?:yet )?(?:implemented|supported)|unimplemented"
    r"|notimplemented"
    r"|no-?op|abstract|for now|follow-?up|partial|not yet|future|\blater\b|\bempty\b|groundwork|foundation|phase \d"
)


def judge(message: Message, facts: Facts) -> Iterator[Finding | Notice | None]:
    if message.series or not _has_sign(facts.change):
        return
    asserted = [each for each in message.sentences if each.stance == "asserted"]
    done = [clause for clause in message.clauses if clause.sentence in asserted and _calls_it_done(clause)]
    denials = [(each, found) for each in asserted if (found := re.search(_NONE_LEFT, each.text))]
    said = "\n".join(re.sub(_NONE_LEFT, "", each.text) for each in message.sentences)
    if not (done or denials) or re.search(_OWNED, said) or facts.change.unreadable:
        return
    from truth_git.evidence.stubs import stubs_in

    stubs = list(stubs_in(facts.change))
    marked = [stub for stub in stubs if stub.is_marked]
    denied = (_denied(*each, marked, message, facts.change) for each in denials)
    findings = chain(denied, (_called_done(clause, stubs) for clause in done))
    yield next(filter(None, findings), Notice("stub-left", *_told(marked)) if marked and done else None)


def _denied(
    sentence: Sentence, found: re.Match[str], stubs: list[Stub], message: Message, change: Change
) -> Finding | None:
    from truth_git.evidence.stubs import program_files, todos_in

    left = [stub.evidence for stub in stubs] if re.search("(?i)stub|placeholder", found[0]) else []
    left += [line.cite() for line in todos_in(change)] if re.search("(?i)todo|fixme", found[0]) else []
    # It may be said of the tests, of one function, or of one file among several.
    names = [each for each in message.mentions if each.clause.sentence == sentence and each.token.kind == "name"]
    is_sure = (
        not names
        and re.search("left|remain|more", found[0])
        and {each.path for each in left} >= {file.path for file in program_files(change)}
    )
    verdict: Verdict = "contradicted" if is_sure else "doubted"
    span = sentence.start + found.start(), sentence.start + found.end()
    return Finding(*span, "stubs-denied", verdict, "the change itself adds one", tuple(left[:3])) if left else None


def _called_done(clause: Clause, stubs: list[Stub]) -> Finding | None:
    named = [stub for stub in stubs if _names(clause, stub)]
    return Finding(*span_over(*clause.tokens), "stub-called-done", "doubted", *_told(named)) if named else None


def _has_sign(change: Change) -> bool:
    return any(
        (file.status == "added" and file.patch.count("\n") < 7) or any(map(file.patch.lower().__contains__, _SIGNS))
        for file in change.code_files
    )


def _calls_it_done(clause: Clause) -> bool:
    is_done = re.search(_DONE, " ".join(clause.words))
    return not clause.is_negated and bool(is_done or (clause.is_main and clause.lemma in ("implement", "complete")))


def _names(clause: Clause, stub: Stub) -> bool:
    """By its name, or, if it is plainly a stub, by all the words of its name."""
    ending = rf"(?:^|[./:#]){re.escape(stub.name)}$"
    words = stems_of(stub.name.partition(".")[0])
    is_described = stub.is_marked and words and words <= stems_of(" ".join(token.text for token in clause.tokens))
    return bool(is_described) or any(
        re.search(ending, each.text) for each in clause.having("object", "subject", "cited")
    )


def _told(stubs: list[Stub]) -> tuple[str, tuple[Evidence, ...]]:
    names = listed([stub.name for stub in stubs])
    reason = f"{names} is only a stub" if len(stubs) == 1 else f"{names} are only stubs"
    return reason, tuple(stub.evidence for stub in stubs[:3])
