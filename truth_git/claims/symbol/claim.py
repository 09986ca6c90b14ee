"""A name in a message, beside what the change does to it."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Self

from truth_git.claims.claim import Claim, did_you_mean
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.definitions import Defined
from truth_git.evidence.files import Line, Side, opposite
from truth_git.evidence.names import Trace
from truth_git.evidence.orphans import orphans
from truth_git.evidence.paths import is_test
from truth_git.evidence.spelling import fold
from truth_git.evidence.undoing import undoes
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Mention

#: The sorts of definition that each noun can name.
_DECLARED_AS: dict[str | None, tuple[str, ...]] = {
    "flag": ("flag",),
    "function": ("function",),
    "test": ("function",),
    "member": ("parameter", "field", "constant"),
    "setting": ("field", "constant"),
}


class NameClaim(Claim):
    def __init__(self, message: Message, mention: Mention, change: Change, name: str) -> None:
        super().__init__(message, mention.clause, mention.token.span)
        self.mention = mention
        self.clause = mention.clause
        self.change = change
        self.name = name
        self.trace = Trace(change, name)

    @cached_property
    def looks_like_code(self) -> bool:
        """By its spelling, or by being listed with names that the change defines."""
        mention = self.mention
        others = (each for each in self.clause.having(mention.role) if each is not mention and each.head)
        listed = (Trace(self.change, each.text) for each in others if each.token.kind == mention.token.kind == "name")
        return looks_like_code(mention.token, mention.noun) or any(each.definition_only_on("new") for each in listed)

    @property
    def is_function(self) -> bool:
        return self.mention.token.called or self.mention.noun == "function" or "::" in self.name

    @property
    def is_exact(self) -> bool:
        """Whether the spelling or the noun beside it says that it is a function, a test, a flag or a variable."""
        is_spelled_so = re.match(r"--|test_|[Tt]est[A-Z]|[A-Z]+_[A-Z_\d]+$", self.name)
        return bool(is_spelled_so) or self.is_function or self.mention.noun in ("member", "flag", "setting")

    @property
    def has_own_prefix(self) -> bool:
        """A library sets SO_REUSEADDR for its caller, but a variable of the project's own starts as others do."""
        prefix = re.compile(rf"\b{re.escape(self.name.partition('_')[0])}_")
        return self.name.isupper() and any(prefix.search(file.patch) for file in self.change.code_files)

    @property
    def is_superseded(self) -> bool:
        """Whether a later sentence does something more to it, as the steps of a squash do."""
        later = (each for each in self.message.mentions if each.clause.sentence.start > self.sentence.start)
        return any(
            each.text == self.mention.text
            and each.role in ("object", "shifted")
            and each.clause.opens_with_verb
            and (each.clause.op in ("rename", "remove", "replace", "revert", "shed") or each.clause.lemma == "simplify")
            and each.clause.op != self.clause.op
            for each in later
        )

    @property
    def has_place(self) -> bool:
        return bool(self.clause.having(*PLACES))

    @property
    def is_about_a_definition(self) -> bool:
        """As opposed to a use in some place."""
        is_test = self.name.lower().startswith("test") and self.mention.token.called
        return (self.mention.noun in ("function", "type", "test") or is_test) and not self.has_place

    def with_verb(self) -> Self:
        """Of `add KEY=1`, the value is another claim."""
        token, (start, end) = self.mention.token, self.mention.span_with_verb
        has_value = len(self.name) < len(token.text)
        return self.at((start, token.start + token.marked + len(self.name) if has_value else end))

    def stand_in(self, side: Side, like: Defined) -> Defined | None:
        """A definition of the same sort that really comes, or goes, and that the text never mentions."""
        return next((each for each in orphans(self.change, side, self.message.text) if each.sort == like.sort), None)

    def owns(self, found: Defined) -> bool:
        """Whether the definition belongs to the type that the sentence gives it to, if it gives it to one."""
        owners = self.trace.owners[-1:]
        if not owners and found.definition.parents and self.mention.noun in ("member", "function"):
            places = [each.text for each in self.clause.having("to", "from") if each.token.kind == "name" and each.head]
            owners = [place for place in places[:1] if self.mention.noun == "member" or place[0].isupper()]
        around = fold(" ".join((*found.definition.parents, found.file.path)))
        return all(fold(owner.rpartition(".")[2]) in around for owner in owners)

    def judge_definition_on(self, side: Side) -> Finding | None:
        """Where a definition of the name really comes, or goes."""
        rule, done = (
            ("symbol-added", "is newly defined") if side == "new" else ("symbol-removed", "is no longer defined")
        )
        has_owner = self.trace.owners or any(each.token.kind == "name" for each in self.clause.having("to", "from"))
        line = None if has_owner else self.trace.plain_definition_on(side)
        line = line or next((each.line for each in self.trace.definitions_only_on(side) if self.owns(each)), None)
        return line and (
            self._in_another_file(line) or self.with_verb().supported(rule, f"{self.name} {done}", line.cite())
        )

    def judge_opposite_on(self, side: Side) -> Finding | None:
        """Where a thing of just the sort named is declared on the wrong side only."""
        trace, noun = self.trace, "flag" if self.name.startswith("--") else self.mention.noun
        defined = trace.definitions_only_on(side) if noun in _DECLARED_AS and self.is_firm else ()
        found = next((each for each in defined if each.sort in _DECLARED_AS[noun]), None)
        if not found or any(each.sort in _DECLARED_AS[noun] for each in trace.definitions_only_on(opposite(side))):
            return None
        # What is added to one module may be taken from another, which keeps a use of it.
        use = f"{trace.name}(" if noun == "function" else self.name
        if any(use in line.code for line in trace.in_code(opposite(side))) or not self.owns(found):
            return None
        # A key or a variable is written in order to be deleted, too.
        uses = (line for line in trace.in_code(side) if not is_test(line.file.path) or found.file is line.file)
        is_declared = found.definition.kind == "field" and self.mention.noun == "member"
        if found.sort in ("field", "constant") and not is_declared and any(undoes(line, trace.name) for line in uses):
            return None
        reason = f"{self.name} is {'added, not removed' if side == 'new' else 'removed, not added'}"
        return self.against("witness", "symbol-opposite", reason, found.cite())

    def _in_another_file(self, found: Line) -> Finding | None:
        """The sentence names the file, and that file has nothing of the name."""
        clause = self.clause
        named = [each for each in clause.having(*PLACES) if each.token.kind == "path"] or clause.own_labels
        if len(named) != 1 or named[0].detached or self.mention.token.kind in ("word", "flag"):
            return None
        if named[0].clause is clause and not clause.is_one_list(self.mention.index, named[0].index):
            return None
        place = self.trace.changed_file_without_it(named[0].text)
        if place is None:
            return None
        reason, hint = f"{self.name} is in {found.file.path}, not {place.path}", did_you_mean(found.file.path)
        return self.at(named[0].token.span).against("witness", "symbol-elsewhere", reason, found.cite(), hint=hint)
