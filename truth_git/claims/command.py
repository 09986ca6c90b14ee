"""Claims that a subcommand is added or removed: "add `shop export`", "drop the shop sync command"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import SIDES, Line, Side, opposite
from truth_git.evidence.names import Trace
from truth_git.evidence.orphans import MOST_FILES, words_of
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.slips import meant_by
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Span, span_over
from truth_git.message.vocabulary import noun_of

_DECLARES_ONE = r"subcommand|\.command\b|cobra\.command|subparser|addcommand"


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        if clause.op in ("add", "remove") and (named := _command_in(clause)):
            yield _judge_command(Claim(message, clause, named[1]), clause, named[0], facts.change)


def _command_in(clause: Clause) -> tuple[str, Span] | None:
    """The last word of a command line that is the verb's object."""
    after = clause.tokens[clause.tokens.index(clause.word) + 1 :] if clause.word else []
    words = [token for token in after[:5] if token.grammar != "determiner" and token.low != "new"]
    for token in clause.object_phrase[:3]:
        if token.kind == "quote" and re.fullmatch(r"[a-z][\w-]*(?: [a-z][\w-]+){0,4} (?:--)?[a-z][\w-]+", token.text):
            return token.text.split()[-1], token.span
    for at, token in enumerate(words[1:], 1):
        is_one_phrase = all(each.kind in ("word", "name") and not each.grammar for each in words[:at])
        if noun_of(token.low) == "command" and is_one_phrase:
            return words[at - 1].text, span_over(words[at - 1], token)
    return None


def _only_on(change: Change, side: Side) -> dict[str, Line]:
    """The subcommands that the changed files declare on this side and not on the other."""
    files = [
        file for file in change.code_files if not is_test(file.path) and re.search(_DECLARES_ONE, file.folded_text)
    ]
    declared: dict[Side, dict[str, Line]] = {"old": {}, "new": {}}
    for file, each in ((file, each) for file in files[:MOST_FILES] for each in SIDES):
        entries = [entry for entry in file.surface(each) if entry.kind == "subcommand"]
        declared[each] |= {entry.name: file.line(each, entry.line) for entry in entries}
    return {name: line for name, line in declared[side].items() if name not in declared[opposite(side)]}


def _judge_command(claim: Claim, clause: Clause, name: str, change: Change) -> Finding | None:
    side: Side = "new" if clause.op == "add" else "old"
    done, undone = ("added", "removed") if side == "new" else ("removed", "added")
    same = _only_on(change, side)
    for known, line in same.items():
        if fold(known) == fold(name):
            return claim.supported("command-changed", f"the subcommand {known} is {done}", line.cite())
    for known, line in _only_on(change, opposite(side)).items():
        if fold(known) == fold(name):
            return claim.against(
                "witness", "command-differs", f"the subcommand {known} is {undone}, not {done}", line.cite()
            )
    rival = next((known for known in same if fold(known) not in words_of(claim.message.text)), None)
    trace = Trace(change, name)
    if not trace.is_on_no_changed_line or not clause.opens_with_verb:
        return None
    if rival is None or name.startswith("-"):
        return _on_no_line(claim, clause, trace)
    # In "a handy command", the word before is no name.
    is_line = claim.message.text[claim.span[0]] in "`\"'" or not {"a", "an"} & set(clause.words[:2])
    reason, evidence = f"the subcommand {done} is {rival}", same[rival].cite()
    return claim.against(proof_if(is_line, "outcome"), "command-differs", reason, evidence, hint=did_you_mean(rival))


def _on_no_line(claim: Claim, clause: Clause, trace: Trace) -> Finding | None:
    """A command that is quoted, or its flag, cannot be added without being named."""
    *before, quoted = (token for token in clause.tokens if token.start <= claim.span[0])
    is_called_one = trace.name.startswith("-") or any(noun_of(word) == "command" for word in clause.words)
    is_all_of_it = clause.words[len(before) + 1 :][:1] not in (["test"], ["tests"], ["example"], ["support"])
    if clause.op != "add" or quoted.kind != "quote" or not (is_called_one and is_all_of_it and claim.is_firm):
        return None
    if not any(is_source(file.path) and not is_test(file.path) for file in trace.change.files):
        return None
    proof = proof_if(trace.is_absent and not meant_by(trace.change, trace.name), "outcome")
    return claim.against(proof, "command-differs", f"{trace.name} is on no changed line", trace.cite_no_line())
