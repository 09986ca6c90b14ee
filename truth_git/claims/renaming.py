"""Whether a rename reaches every use: "rename A to B everywhere", "update all call sites"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.message.shifts import key_token
from truth_git.message.tokens import Span, span_over
from truth_git.report import Evidence, Verdict

_USES = r"(?:all|every) (?:of )?(?:the |its )?(?:call[ -]?site|caller|reference|usage|use|import|occurrence)s?"
_EVERYWHERE = (
    r"(?i)\b(?:everywhere|in all files|(?:across|throughout) the (?:whole |entire )?(?:codebase|project|repo\w*)"
    rf"|updat\w+ {_USES}|{_USES} (?:is |are |were |have been )?updated)"
    r"(?: accordingly| to use the new name)?(?=$|[,;)])"
)
_MOST_RENAMES = 5


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    renames = list(_renames(message))
    for old, new, span in renames[:_MOST_RENAMES]:
        if not any(old in file.patch for file in facts.change.code_files):
            continue
        from truth_git.evidence.leftovers import files_naming, is_gone, leftovers, renamed

        found = renamed(old, new, facts.change)
        files = files_naming(old, facts.change) if found else None
        if not found or files is None:
            continue
        everywhere = _everywhere(message, span, is_alone=len(renames) == 1)
        if left := leftovers(*found, files):
            verdict: Verdict = "contradicted" if everywhere and left[0].is_certain else "doubted"
            uses = tuple(each.line.cite() for each in left[:3])
            yield Finding(*span, "rename-incomplete", verdict, f"{old} is no longer defined, but is still used", uses)
        elif everywhere and is_gone(old, facts.change):
            evidence = (Evidence(search=f"{old} in the tree, but for prose"),)
            yield Finding(*everywhere, "rename-complete", "supported", f"no code still has {old}", evidence)


def _renames(message: Message) -> Iterator[tuple[str, str, Span]]:
    for clause in message.clauses:
        for shift in clause.shifts if clause.op == "rename" and clause.sentence.stance in ("asserted", "step") else ():
            old, new = key_token(shift.old, nearest=-1), key_token(shift.new, nearest=0)
            names = [re.split(r"[.:#]", token.text)[-1] for token in (old, new) if token and token.kind != "path"]
            if old and new and len(set(names)) == 2 and all(map(str.isidentifier, names)):
                yield names[0], names[1], span_over(old, new)


def _everywhere(message: Message, rename: Span, *, is_alone: bool) -> Span | None:
    """The words that extend a rename to every use: in its own sentence, or anywhere if there is no other rename."""
    for sentence in message.sentences:
        is_own = sentence.start <= rename[0] < sentence.end
        found = re.search(_EVERYWHERE, sentence.text) if sentence.stance == "asserted" else None
        is_about_it = found and (is_own or (is_alone and found.start() < 5 and "updat" in found[0].lower()))
        if found and is_about_it and not re.search(r"(?i)\b(?:except|but|not|almost|nearly)\b", sentence.text):
            return sentence.start + found.start(), sentence.start + found.end()
    return None
