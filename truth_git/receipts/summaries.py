"""Reading the results that tools print. Patterns are compiled only for the tool that ran."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from truth_git.receipts.receipt import Counts
from truth_git.text.controls import ESCAPE

_MEANINGS = {
    **dict.fromkeys(("passed", "passing", "pass"), "passed"),
    **dict.fromkeys(("failed", "failing", "fail", "failure", "failures", "error", "errors", "timed"), "failed"),
    **dict.fromkeys(("skipped", "ignored", "pending", "todo", "xfailed", "xpassed"), "skipped"),
    **dict.fromkeys(("deselected", "filtered", "subtests", "subtest"), "others"),
}
_LONGEST_LINE = 2000


def plain_text(output: str) -> str:
    """Without colours, cursor movements and lines too long to be a summary."""
    lines = ESCAPE.sub("", output).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.rstrip() for line in lines if len(line) <= _LONGEST_LINE)


def _tally(text: str) -> Counts:
    """Such as "1 failed, 2 passed"."""
    counts = dict.fromkeys(Counts._fields, 0)
    for number, word in re.findall(r"(?<!\d)(\d{1,9}) (\w+)", text):
        if word in _MEANINGS:
            counts[_MEANINGS[word]] += int(number)
    return Counts(**counts)


def _tallies(pattern: str) -> Callable[[str], Iterator[Counts]]:
    return lambda text: (_tally(found[1]) for found in re.finditer(pattern, text, re.MULTILINE))


def _out_of(ran: int, failed: int, skipped: int) -> Counts:
    return Counts(max(0, ran - failed - skipped), failed, skipped)


def _pytest(text: str) -> Iterator[Counts]:
    summary = r"^(?:=+ )?((?:\d+(?:/\d+)? [a-z ]+(?:, )?)+?|no tests ran)(?: \(\d+ deselected\))? in \d+\.\d+ ?s"
    if counts := list(_tallies(summary)(text)):
        yield from counts
    elif "[100%]" in text:
        # With -qq it prints its progress and nothing else.
        marks = "".join(re.findall(r"(?m)^([.sFExX]++) +\[ *\d+%\]$", text))
        failed = marks.count("F") + marks.count("E")
        yield Counts(marks.count("."), failed, len(marks) - marks.count(".") - failed)


def _unittest(text: str) -> Iterator[Counts]:
    for ran, details in re.findall(r"(?m)^Ran (\d{1,9}) tests? in \S+\n\n(?:OK|FAILED|NO TESTS RAN)(.*)", text):
        given = {name: int(number) for name, number in re.findall(r"([a-z][a-z ]*)=(\d{1,9})", details)}
        failed = sum(given.get(name, 0) for name in ("failures", "errors", "unexpected successes"))
        yield _out_of(int(ran), failed, given.get("skipped", 0) + given.get("expected failures", 0))


def _node(text: str) -> Iterator[Counts]:
    lines = "".join(rf"[#ℹ] {name} (\d{{1,9}})\n" for name in ("pass", "fail", "cancelled", "skipped", "todo"))
    for found in re.findall("(?m)^" + lines, text + "\n"):
        passed, failed, cancelled, skipped, todo = map(int, found)
        yield Counts(passed, failed + cancelled, skipped + todo)


def _go(text: str) -> Iterator[Counts]:
    """Tests are named only under -v or -json. Otherwise see `ran`."""
    if '"Action":' in text:
        found = re.findall(r'"Action":"(pass|fail|skip)","Package":"[^"]*","Test":"([^"]*)"', text)
    elif re.search(r"(?m)^=== RUN ", text):
        found = re.findall(r"(?m)^ *+--- (PASS|FAIL|SKIP): (\S+)", text)
    else:
        return
    for is_subtest in (False, True):
        if results := [result.lower() for result, name in found if ("/" in name) == is_subtest]:
            yield Counts(results.count("pass"), results.count("fail"), results.count("skip"))


def _maven(text: str) -> Iterator[Counts]:
    totals = r"(?m)Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})(?:, Flakes: \d+)?$"
    for ran, failures, errors, skipped in re.findall(totals, text):
        yield _out_of(int(ran), int(failures) + int(errors), int(skipped))


def _with_total(pattern: str) -> Callable[[str], Iterator[Counts]]:
    def read(text: str) -> Iterator[Counts]:
        for ran, rest in re.findall(pattern, text, re.MULTILINE):
            yield _out_of(int(ran), _tally(rest).failed, _tally(rest).skipped)

    return read


class Format(NamedTuple):
    """Each text is a pattern, matched line by line."""

    counts: Callable[[str], Iterator[Counts]] | None = None
    #: The name of a failing test, in whichever group matches.
    failing: str = ""
    #: It found a fault, whether or not it counted one.
    broken: str = ""
    #: It checked something and found no fault, whether or not it counted.
    clean: str = ""
    #: It had nothing to check.
    empty: str = ""
    warned: str = ""
    #: It says that it ran only some of the tests.
    narrowed: str = ""
    #: Whether one run prints several summaries, so that part of its output is not all of its result.
    several: bool = False


_RUSTC = r"^error(?:\[E\d+\]|: could not compile)"
_RUSTC_WARNED = r"^warning: .* generated \d+ warning"
FORMATS = {
    "pytest": Format(_pytest, r"^(?:FAILED|ERROR) (\S+\.py\S*)"),
    "unittest": Format(_unittest, r"^(?:FAIL|ERROR): \S+ \((\S+)\)"),
    "jest": Format(
        _tallies(r"^Tests: +(.*\d+ total)$"),
        r"^ ?FAIL +(\S+)|^  ● (?!Console|Test suite failed)(.+)",
        r"^Test Suites: \d+ failed",
        empty=r"^No tests found",
    ),
    "vitest": Format(
        _tallies(r"^ ++Tests  (\d.*\(\d+\)|no tests)$"),
        r"^ FAIL  (.+)",
        r"^ Test Files  \d+ failed|^ ++Errors  \d+ error",
        empty=r"^No test files found",
    ),
    "mocha": Format(_tallies(r"^  (\d+ passing \(\w+\)(?:\n  \d+ (?:pending|failing))*)$")),
    "node --test": Format(_node, r"^ *+not ok \d+ - (.+)|^ *+✖ (.+) \([\d.]+ms\)$"),
    "go test": Format(
        _go,
        r"^ *+--- FAIL: (\S+)|^FAIL\t(\S+)",
        r'^FAIL(?:\t\S+(?:\t| \[build failed)|$)|"Action":"fail"',
        r"^ok  \t\S+\t(?!.*\[no tests to run\])",
        r"\[no test(?: files|s to run)\]",
        several=True,
    ),
    "cargo test": Format(
        _tallies(r"^test result: \w+\. (.*)"),
        r"^test (\S+) \.\.\. FAILED|^---- (\S+) stdout ----",
        _RUSTC + r"|^error: (?:doc)?test failed|^error: \d+ targets? failed",
        several=True,
    ),
    "nextest": Format(
        _tallies(r"^ ++Summary \[.*\] \S+ tests? run: (.*)"), r"^ ++FAIL \[[^\]]*\] (?:\(.*?\) )?(.+)", _RUSTC
    ),
    "maven": Format(
        _maven,
        r"^\[ERROR\]   (\w+[.>]\w+)",
        r"COMPILATION ERROR|There are test failures",
        empty=r"No tests to run|Tests are skipped",
        several=True,
    ),
    "gradle": Format(
        _with_total(r"^(\d{1,9}) tests? completed(, .*)"),
        r"^(\S+ > .+) FAILED$",
        r"There were failing tests|Compilation failed",
        empty=r":test (?:NO-SOURCE|SKIPPED)",
        several=True,
    ),
    "rspec": Format(
        _with_total(r"^(\d{1,9}) examples?(, \d+ failures?.*)"),
        r"^rspec \./(.+)",
        narrowed=r"^Run options:\s+include .*focus(?![\s\S]*^All examples were filtered out)",
    ),
    "ruff": Format(
        broken=r"^Found \d+ errors?(?:\.$| \(\d+ fixed, [1-9])",
        clean=r"^All checks passed!",
        empty=r"^warning: No Python files found",
    ),
    "ruff format": Format(broken=r"would be reformatted", clean=r"^\d+ files? already formatted"),
    "black": Format(broken=r"would be reformatted", empty=r"^No Python files are present"),
    "mypy": Format(broken=r"^Found \d+ errors? in \d+ file", clean=r"^Success: no issues found"),
    "pyright": Format(broken=r"^[1-9]\d* errors?, \d+ warn", clean=r"^0 errors, ", warned=r"^0 errors, [1-9]"),
    "eslint": Format(broken=r"^✖ \d+ problems? \([1-9]", warned=r"^✖ \d+ problems? \(0 errors"),
    "tsc": Format(broken=r"(?:\d\): |\d - )error TS\d+"),
    "prettier": Format(broken=r"Code style issues found", clean=r"^All matched files use Prettier"),
    "rustc": Format(broken=_RUSTC, warned=_RUSTC_WARNED),
    "rustfmt": Format(broken=r"^Diff in "),
    "gofmt": Format(broken=r"^(?:diff )?\S+\.go$"),
    "golangci-lint": Format(broken=r"^[1-9]\d* issues:", clean=r"^0 issues\."),
    "pre-commit": Format(broken=r"\.Failed$", empty=r"Skipped$", clean=r"\.Passed$", several=True),
}
#: A line that points into a file, as every compiler and linter prints.
DIAGNOSTIC = r"\w\.[a-z]{1,4}(?::\d+[:\s]|\(\d+,\d+\))|^In \S+ line \d+:"
#: Failures that may be the machine's fault and not the content's.
SURROUNDINGS = (
    r"ModuleNotFoundError|No module named|Cannot find (?:module|package) '[^.]|command not found|: not found$"
    r"|Network is unreachable|Connection refused|ECONNREFUSED|ENETUNREACH|EAI_AGAIN|failure in name resolution"
    r"|Read-only file system|EROFS|No space left on device|Address already in use|EADDRINUSE|cannot load such file"
)
COMPILER_ERROR = r"^\S+(?::\d+(?::\d+)?|\(\d+,\d+\)): (?:fatal )?error\b|^error\[E\d+\]|undefined reference to"
#: A task runner answered from its cache, maybe with the output of an earlier run.
REPLAYED = (
    r"cache hit, (?:replaying|suppressing)|Nx read the output from the cache|\[(?:local|remote) cache\]"
    r"|existing outputs match the cache|^task: Task .* is up to date|^ninja: no work to do"
    r"|Ran \d+ scripts? and skipped [1-9]|^(?:> Task )?\S*:test (?:UP-TO-DATE|FROM-CACHE)$"
)
#: What any other runner says, in a line or two, when it has done nothing.
IDLE = r"(?i)up.to.date|nothing to (?:do|be done)|no work to do|\bcached\b|from (?:the )?cache"
DURATION = r"(?:\bin|^Time:|Duration|Total time:) +(\d{1,6}(?:\.\d+)?) ?s"
STOPPED = r"^!+ (?:stopping after|Interrupted)|Test suite failed to run|Failed Suites|_FailedTest|outside of examples"
INTERRUPTED = r"^!+ KeyboardInterrupt|^!+ _pytest\.outcomes\.Exit|^signal: (?:interrupt|killed)|\(signal: (?:2|9|15),"


def found(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE) if pattern else None
    return match[0] if match else ""


def failing_names(form: Format, text: str) -> tuple[str, ...]:
    matches = re.finditer(form.failing, text, re.MULTILINE) if form.failing else ()
    return tuple(dict.fromkeys(match[match.lastindex or 0][:200] for match in matches))[:50]


def guess_formats(text: str) -> list[Format]:
    """The test runners whose results stand in the output of a command that does not say which it runs."""
    return [
        form
        for name, form in FORMATS.items()
        if form.counts
        and (any(True for _ in form.counts(text)) or (name == "go test" and found(r"^(?:ok  |FAIL)\t", text)))
    ]
