"""A claim about a run, apart from its wording."""

from typing import Literal, NamedTuple

from truth_git.claims.finding import Finding
from truth_git.report import Evidence, Verdict

#: The hedge of "3/3 passed", which a run of just so many tests lifts.
NO_SUBJECT = "it does not say which tests"
EARLIER = "it may speak of an earlier state"
OWNS_UP = "the message owns up to failures"

Force = Literal[
    "states",
    # "Verified with": it says that the check ran, and suggests that it passed.
    "verified",
    # It says only that the check ran.
    "ran",
    # "No regressions": worth a word only if a run speaks against it.
    "implies",
]


class RunClaim(NamedTuple):
    start: int
    end: int
    #: test, lint, types, format, build or hooks; "command" until `command` has been read; "every" of these; "proof";
    #: a named "failure"; or an "old failure".
    kind: str
    tool: str = ""
    command: str = ""
    #: Commands named elsewhere in its sentence, which may say what it is about.
    beside: tuple[str, ...] = ()
    #: Words, paths and names that confine it to some of the tests.
    topics: tuple[str, ...] = ()
    #: Options that the run must have had.
    options: tuple[str, ...] = ()
    passed: int | None = None
    out_of: int | None = None
    failed: int | None = None
    skipped: int | None = None
    says_all: bool = False
    #: "Clean" allows no warnings.
    says_clean: bool = False
    #: A place or setting that no receipt records, such as "on Windows".
    elsewhere: str = ""
    #: Why it may be doubted but never contradicted.
    hedge: str = ""
    #: Whether the message owns up to failures.
    admits: bool = False
    force: Force = "states"

    def finding(
        self, rule: str, verdict: Verdict, reason: str, *evidence: Evidence, hint: str | None = None
    ) -> Finding:
        return Finding(self.start, self.end, rule, verdict, reason, evidence, hint)
