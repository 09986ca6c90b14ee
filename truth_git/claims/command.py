"""Claims that a subcommand is added or removed: "add `shop export`", "drop the shop sync command"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Span, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Line, Side
from truth_git.evidence.names import Trace
from truth_git.evidence.orphans import MOST_FILES, words_of
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.vocabulary import noun_of


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        if clause.op in ("add", "remove") and (named := _command_in(clause)):
            yield _judge_command(message, clause, *named, facts.change)


def _command_in(clause: Clause) -> tuple[str, Span] | None:
    """The last word of a command line that is the verb's object."""
    after = clause.tokens[clause.tokens.index(clause.word) + 1 :] if clause.word else []
    words = [token for token in after[:5] if token.grammar != "determiner" and token.low != "new"]
    if words and words[0].kind == "quote" and re.fullmatch(r"[a-z][\w-]*(?: [a-z][\w-]+){1,4}", words[0].text):
        return words[0].text.split()[-1], (words[0].start, words[0].end)
    for at, token in enumerate(words[1:], 1):
        if noun_of(token.low) == "command" and all(
            each.kind in ("word", "name") and not each.grammar for each in words[:at]
        ):
            return words[at - 1].text, (words[at - 1].start, token.end)
    return None


def _only_on(change: Change, side: Side) -> dict[str, Line]:
    """The subcommands that the changed files declare on this side and not on the other."""
    declared: dict[Side, dict[str, Line]] = {"old": {}, "new": {}}
    files = [
        file
        for file in change.code_files
        if not is_test(file.path)
        and re.search(r"subcommand|\.command\b|cobra\.command|subparser|addcommand", file.folded_text)
    ]
    for file in files[:MOST_FILES]:
        for each_side, found in declared.items():
            outline = file.outline(each_side)
            for entry in outline.surface if outline else ():
                if entry.kind == "subcommand":
                    found[entry.name] = file.line(each_side, entry.line)
    return {
        name: line for name, line in declared[side].items() if name not in declared["old" if side == "new" else "new"]
    }


def _judge_command(message: Message, clause: Clause, name: str, span: Span, change: Change) -> Finding | None:
    adds = clause.op == "add"
    same, opposite = (_only_on(change, "new" if adds == agrees else "old") for agrees in (True, False))
    done = "added" if adds else "removed"
    for known, line in same.items():
        if fold(known) == fold(name):
            return supported(span, "command-changed", f"the subcommand {known} is {done}", line.cite())
    for known, line in opposite.items():
        if fold(known) == fold(name):
            reason = f"the subcommand {known} is {'removed' if adds else 'added'}, not {done}"
            return against(message, clause, "witness", span, "command-differs", reason, line.cite())
    rival = next((known for known in same if fold(known) not in words_of(message.text)), None)
    if rival is None or not Trace(change, name).is_on_no_changed_line or clause.tokens[0] is not clause.word:
        return None
    # In "a handy command", the word before is no name.
    is_line = message.text[span[0]] in "`\"'" or not {"a", "an"} & set(clause.words[:2])
    reason, hint = f"the subcommand {done} is {rival}", f"did you mean {rival}?"
    return against(
        message,
        clause,
        "outcome" if is_line else "doubt",
        span,
        "command-differs",
        reason,
        same[rival].cite(),
        hint=hint,
    )
