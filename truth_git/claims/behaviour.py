"""Claims that a change alters nothing: "no behaviour change", "pure refactor"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_test
from truth_git.message.reader import Message
from truth_git.message.tokens import Span
from truth_git.report import Evidence
from truth_git.text.languages import english

#: A sentence needs a word of each group before the pattern is worth compiling.
_CUES = (
    "behavio function logic semantic refactor pure nfc".split(),
    "chang identical preserv same pure only nfc alter affect equivalent".split(),
)
_BEHAVIOUR = (
    r"(?:(?:the|any|all|runtime|observable|intended|existing) )*"
    r"(?:behaviou?r(?:al)?|functional(?:ity)?|logic(?:al)?|semantics?)"
)
#: It fills a phrase. With more words, as in "no behaviour change for callers", it is about a part.
_CLAIM = (
    r"(?i)(?:^|(?<=[,;:(—–])|(?<= -)|\b(?:with|and|so)\b|(?=\bwithout))\s*"
    r"(?:(?:this(?: change| commit| pr)?|it|there)(?: is| are|'s| should be)? )?(?:an? )?"
    rf"((?:no|zero|without) (?:{_BEHAVIOUR}(?: (?:or|and) \w+| was| is)? change[sd]?"
    rf"|changes? (?:in|to|of) {_BEHAVIOUR})"
    rf"|(?:without changing|preserves|(?:does not|doesn't|should not) (?:change|alter|affect)) {_BEHAVIOUR}"
    rf"|{_BEHAVIOUR} (?:is |remains |stays )?(?:exactly )?(?:unchanged|identical|preserved|the same)"
    r"|(?:pure(?:ly)?(?: an?)?|behaviou?r-preserving) (?:refactor(?:ing)?|rename|(?:code )?move|code motion)"
    r"|refactor(?:ing)?[ -]only|functionally (?:equivalent|identical)|(?-i:NFC))"
    r"(?: (?:is |are |were )?(?:intended|expected|made)| in this (?:pr|commit))?(?=\s*(?:$|[,;:)—–]|- |with no\b))"
)


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    spans = list(_claims(message))
    if not spans or not facts.change.files:
        return
    from truth_git.evidence.edits import edits_of_behaviour
    from truth_git.evidence.sameness import prove_same

    change, whole = facts.change, [span for span in spans if _is_about_all(span, message)]
    if edits := [edit for edit in edits_of_behaviour(change) if not edit.is_given_in(message.text)] if whole else []:
        what = "an expected value changes: " if is_test(edits[0].new.file.path) else ""
        evidence = tuple(edit.new.cite() for edit in edits[:3])
        yield Finding(*whole[-1], "behaviour-changed", "doubted", f"{what}{edits[0]}", evidence)
    elif (but := prove_same(change)) is not None:
        reason = "the code is the same" + f" but for {but}" * bool(but)
        evidence = (Evidence(search="the syntax trees of all changed files but docs"),)
        yield from (Finding(*span, "behaviour-kept", "supported", reason, evidence) for span in spans)


def _claims(message: Message) -> Iterator[Span]:
    for sentence in message.sentences:
        is_cued = all(any(map(sentence.text.lower().__contains__, group)) for group in _CUES)
        for found in re.finditer(_CLAIM, sentence.text) if is_cued else ():
            # Its own words, "behaviour:" and "should", make a sentence read as background or as a plan.
            is_own = found.start() == 0 and ("should" in found[0] or sentence.stance == "background")
            if sentence.stance in ("asserted", "step") or is_own:
                yield sentence.start + found.start(1), sentence.start + found.end(1)


def _is_about_all(span: Span, message: Message) -> bool:
    """Beside a fix or a feature, in a squash, or in one item of several, it is said of a part of the change."""
    clause = message.clause_at(span[0])
    is_in_an_item = clause.line == "more" or (len(clause.siblings) > 1 and span[0] > clause.sentence.start + 12)
    has_more = message.type in ("feat", "fix", "perf") or message.clauses[0].op == "fix"
    has_exception = re.search(rf"(?i)\b(?:{english.EXCEPT})\b", message.text)
    return not (is_in_an_item or has_more or has_exception or message.is_squash or message.series)
