"""A statement of the docs that fixed rules can check."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truth_git.claims.finding import Finding
from truth_git.report import Evidence, Verdict

Kind = Literal["default", "flag", "subcommand", "env", "key", "route", "import", "link", "path", "requirement"]


class DocClaim(NamedTuple):
    kind: Kind
    name: str
    start: int
    end: int
    #: What is said of it: a default, an HTTP method, the module it comes from, a version.
    value: str = ""
    #: The program and the words after it, where it stands in or under one of the project's own commands.
    command: tuple[str, ...] = ()
    #: Other names that the docs give to the same setting.
    aliases: tuple[str, ...] = ()
    #: The names that it is listed among. If those are the project's, so is this.
    peers: tuple[str, ...] = ()
    #: False if the words could be read in another way.
    sure: bool = True

    @property
    def gist(self) -> tuple[object, ...]:
        """What it says, wherever it stands."""
        return self.kind, self.name, self.value, self.command

    def found(self, rule: str, verdict: Verdict, reason: str, *evidence: Evidence, hint: str | None = None) -> Finding:
        return Finding(self.start, self.end, rule, verdict, reason, evidence, hint)

    def holds(self, rule: str, reason: str, *evidence: Evidence) -> Finding:
        return self.found(rule, "supported", reason, *evidence)

    def unclear(self, reason: str, *evidence: Evidence) -> Finding:
        return self.found("doc-name-unclear", "refused", reason, *evidence)

    def doubted(self, rule: str, reason: str, *evidence: Evidence, hint: str | None = None) -> Finding:
        """The most that a reading of code can say: programs make names and defaults in ways that no rule follows."""
        return self.found(rule, "doubted", reason, *evidence, hint=hint)
