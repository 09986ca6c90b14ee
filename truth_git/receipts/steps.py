"""What a finished command proves: its words, status and output, held together."""

from __future__ import annotations

import os
import re
import shlex
from typing import NamedTuple

from truth_git.receipts import focus, idle, later_steps, summaries, tools
from truth_git.receipts.commands import Call, Context, Plan
from truth_git.receipts.receipt import Counts, Outcome, Results, Step, total
from truth_git.receipts.scope import Scope, scope_of, unknown_options
from truth_git.receipts.summaries import FORMATS, Format, found

_REPORT_OPTIONS = "--junitxml --junit-xml --junitfile"
_FAILED_TESTS = (1, 100, 101)
_NOWHERE = os.path.abspath("/no/project")
_LIKE_A_SUMMARY = r"\d (?:passed|passing|examples)|Ran \d|pass \d|Tests run: |checks passed|no issues|\bok {2}"
_SKIPS_TESTS = ("-DskipTests", "-Dmaven.test.skip")
_ANNOUNCEMENT = r"(?m)^(?:[\w.-]+: commands\[\d+\][^>\n]*>|nox >) (.+)"
_USUAL_SESSION = r"-[eqvprsR]+|--(?:parallel|recreate)|run|tests?|py[\d.]*(?:,py[\d.]*)*"
_HOOK_TOOLS = (
    "ruff format",
    "ruff",
    "mypy",
    "pyright",
    "flake8",
    "black",
    "eslint",
    "prettier",
    "clippy",
    "shellcheck",
)


class Ending(NamedTuple):
    """How a command ended."""

    #: 128 and the signal's number for one that was killed. None where it is unknown.
    status: int | None
    output: str
    interrupted: bool = False
    #: Whether the middle of the output is missing.
    clipped: bool = False
    #: When it began, in nanoseconds, so that older reports are not taken for its own.
    began: int | None = None
    #: Results that were handed over in a report.
    report: Results | None = None
    #: Whether a file that the command wrote after its checks would have been noticed.
    is_watched: bool = True


class _Reading(NamedTuple):
    counts: tuple[Counts, ...] = ()
    failing: tuple[str, ...] = ()
    broken: bool = False
    clean: bool = False
    empty: bool = False
    warned: bool = False
    narrowed: bool = False


def steps_of(plan: Plan, ending: Ending, paths: list[bytes]) -> tuple[Step, ...]:
    if not plan.calls and not plan.announcers:
        return ()
    return _Examiner(plan, ending, paths).steps()


class _Examiner:
    def __init__(self, plan: Plan, ending: Ending, paths: list[bytes]) -> None:
        self._plan, self._ending = plan, ending
        self._text = summaries.plain_text(ending.output)
        self._files = os.fsdecode(b"\0".join(paths)).split("\0") if paths else []
        for announcer in plan.announcers[:1]:
            self._follow(announcer)

    def _follow(self, announcer: Call) -> None:
        context, before = announcer.context, len(self._plan.calls)
        context = context._replace(via=(*context.via, announcer.tool.name))
        passed = announcer.arguments[announcer.arguments.index("--") + 1 :] if "--" in announcer.arguments else []
        # A session or environment that the user chose may hold only some of the tests.
        is_usual = all(re.fullmatch(_USUAL_SESSION, word) for word in announcer.arguments)
        context = context._replace(declared="test" if is_usual else "")
        passed += [
            word for word in announcer.arguments if word not in passed and not re.fullmatch(_USUAL_SESSION, word)
        ]
        announced = re.findall(_ANNOUNCEMENT, self._text)
        for line in dict.fromkeys(announced[:200]):
            self._plan.script(line, context)
        if len(self._plan.calls) == before and not announced:
            self._plan.calls.append(announcer._replace(context=context._replace(extra=tuple(passed))))

    def steps(self) -> tuple[Step, ...]:
        # Summaries do not say which call printed them, so calls of one test runner are judged as one.
        groups: dict[object, list[tuple[Call, Scope]]] = {}
        for at, call in enumerate(self._plan.calls[:100]):
            scope = scope_of(call, self._plan.top, self._files)
            for kind in _kinds_of(call, scope):
                key = call.tool.name if kind == "test" else at
                groups.setdefault((key, kind), []).append((call._replace(tool=call.tool._replace(kind=kind)), scope))
        steps = [self._step(group) for group in groups.values()]
        return (*steps, *(hook for step in steps if step.kind == "hooks" for hook in self._hooks(step)))

    def _step(self, group: list[tuple[Call, Scope]]) -> Step:
        call, scopes = group[0][0], [scope for _, scope in group]
        is_whole = any(not scope.paths and not scope.filters for scope in scopes)
        options = {name for scope in scopes for name, _ in scope.given.options} - tools.COSMETIC
        options.update(variable.partition("=")[0] + "=" for variable in call.context.variables)
        step = Step(
            call.tool.name,
            call.tool.kind,
            " && ".join(dict.fromkeys(_line_of(each) for each, _ in group))[:500],
            paths=() if is_whole else tuple(path for scope in scopes for path in scope.paths)[:100],
            filters=() if is_whole else tuple(word for scope in scopes for word in scope.filters)[:100],
            options=tuple(sorted(options)),
            incomplete=any(scope.is_chosen for scope in scopes),
            via=call.context.via,
        )
        group = [(each, scope) for each, scope in group if not idle.has_idle_options(each, scope.given)]
        if obstacle := self._obstacle(group):
            return step._replace(doubt=obstacle)
        reading = self._reading(group)
        outcome, doubt = self._outcome(group, reading)
        if outcome == "failed":
            doubt = doubt or self._excuse(group)
            step = step._replace(incomplete=step.incomplete or self._may_have_stopped(*group[0]))
        elif outcome == "passed" and step.kind == "test":
            step = step._replace(filters=(*step.filters, *self._focus(call, step, reading)))
        is_partial = _format_of(call).several and (_is_cut(call) or self._ending.clipped)
        counts = () if is_partial else reading.counts[:500]
        return step._replace(
            outcome=outcome, doubt=doubt, counts=counts, failing=reading.failing, warned=reading.warned
        )

    def _focus(self, call: Call, step: Step, reading: _Reading) -> list[str]:
        """What made the runner leave tests out, though its command line did not."""
        if reading.narrowed:
            return ["focused tests"]
        # The others count what a focus leaves out as skipped.
        if call.tool.name == "mocha" or call.tool.output == "any" or total(reading.counts).skipped:
            return focus.focused_files(call.tool, self._plan.top, self._files, step.paths)
        return []

    def _obstacle(self, group: list[tuple[Call, Scope]]) -> str:
        status = self._ending.status
        if not group:
            return idle.IDLE
        killed = status is not None and (status == 124 or 128 < status < 160)
        if self._ending.interrupted or killed or found(summaries.INTERRUPTED, self._text):
            return "it was interrupted"
        if any(scope.is_elsewhere for _, scope in group):
            return "it ran somewhere else"
        if self._plan.rewriters:
            return f"the command changes the tree with {self._plan.rewriters[0]}"
        if not self._ending.is_watched and (changer := later_steps.changer_after(self._plan, group[0][0])):
            return f"the command then runs {changer}, which may change the tree"
        return ""

    def _reading(self, group: list[tuple[Call, Scope]]) -> _Reading:
        call, scope = group[0]
        text = self._text if all(self._shows_own_output(each) for each, _ in group) else ""
        forms = [_format_of(call)]
        if call.tool.output == "any" and call.tool.kind == "test":
            forms = summaries.guess_formats(text)
        counts = [one for form in forms if form.counts and call.tool.kind == "test" for one in form.counts(text)]
        if call.tool.output != "any" and not forms[0].several and not {"tox", "nox"} & set(call.context.via):
            # Earlier ones come from tests that run the runner.
            counts = counts[-len(group) :] if call.context.decides else counts
        failing = tuple(name for form in forms for name in summaries.failing_names(form, text))
        if call.tool.kind == "test" and (results := self._ending.report or self._own_report(call, scope, counts)):
            counts, failing = [results.counts], results.failing
        marks = (any(found(getattr(form, name), text) for form in forms) for name in _Reading._fields[2:])
        return _Reading(tuple(counts), failing if total(counts).failed or not counts else (), *marks)

    def _own_report(self, call: Call, scope: Scope, counts: list[Counts]) -> Results | None:
        named = [value for _, value in scope.given.given(_REPORT_OPTIONS)]
        if self._ending.began and (call.tool.name == "gradle" or (not counts and (named or call.tool.name == "maven"))):
            from truth_git.receipts.junit import written_since

            return written_since(call.context.folder, named, self._ending.began)
        return None

    def _shows_own_output(self, call: Call) -> bool:
        """Whether a summary in the output can only be this call's, with nothing cut from it."""
        several, context = _format_of(call).several, call.context
        for words in context.filters:
            selects = words[:1] in (["grep"], ["egrep"], ["head"]) and not several and not {"-o", "-oE"} & set(words)
            if not selects and words[:1] not in (["tail"], ["tee"], ["cat"]):
                return False
        written = {*context.writes, *(word for words in context.filters if words[0] == "tee" for word in words[1:])}
        for calls_before, words in self._plan.printers:
            if words[0] == "echo":
                if re.search(_LIKE_A_SUMMARY, " ".join(words)):
                    return False
            elif not written.isdisjoint(words):
                if several and words[0] not in ("cat", "tail") and not context.decides:
                    return False
            elif not context.via and (calls_before or written or not context.decides or several):
                return False
        return not (several and self._ending.clipped and not context.decides)

    def _outcome(self, group: list[tuple[Call, Scope]], reading: _Reading) -> tuple[Outcome, str]:
        call, status, counts = group[0][0], self._ending.status, total(reading.counts)
        decides = status is not None and all(each.context.decides and not _is_lenient(each, s) for each, s in group)
        succeeded = decides and status == 0
        if counts.failed or reading.broken:
            if succeeded and not self._plan.announcers:
                return "unproven", "it exited 0, but its output shows failures"
            return "failed", "" if len(group) == 1 or decides else "it ran more than once"
        if call.tool.kind == "build" and not status and found(summaries.COMPILER_ERROR, self._text):
            return "failed", "the command exited 0, though the compiler printed an error"
        if not status and self._did_nothing(call, reading):
            return "unproven", idle.NOTHING_RAN
        if not counts.passed and (lack := _lack(call, reading)):
            return "unproven", lack
        is_alone = all(other.words == call.words or other.tool.name == call.tool.name for other in self._plan.calls)
        is_alone = (is_alone or call.trusted) and decides and (call.trusted or not self._plan.unknown)
        if status and is_alone and not later_steps.shares_status(self._plan, call):
            return self._by_status(call, status, reading)
        if counts.passed or reading.clean or (succeeded and (call.trusted or call.tool.kind != "test")):
            return "passed", ""
        if succeeded:
            return "unproven", "it printed no summary, so no test may have run"
        return "unproven", "its own status is hidden, and it printed no summary"

    def _by_status(self, call: Call, status: int, reading: _Reading) -> tuple[Outcome, str]:
        """For a failing status that is the call's own, where its output counts no failure."""
        if status not in (126, 127) and (call.trusted or call.tool.kind != "test"):
            is_real = found(summaries.DIAGNOSTIC, self._text) and "Traceback" not in self._text
            if is_real or (call.trusted and call.tool.kind == "test" and not call.context.extra):
                return "failed", ""
            return "failed", f"it exited {status} without naming a fault"
        # The summary was in the part that is missing, and this is the status of failing tests.
        if self._ending.clipped and not reading.counts and status in _FAILED_TESTS + (2,) * bool(call.context.via):
            return "failed", ""
        return "unproven", f"it exited {status}, and reported no failing test"

    def _did_nothing(self, call: Call, reading: _Reading) -> bool:
        has_summary = bool(reading.counts or reading.clean)
        # A recipe may print the log of an earlier run.
        is_own_summary = has_summary and all(words[0] == "echo" for _, words in self._plan.printers)
        was_passed_over = not is_own_summary and idle.was_up_to_date(call, self._text, self._ending.began)
        return was_passed_over or idle.was_cached(call, self._text, has_summary)

    def _may_have_stopped(self, call: Call, scope: Scope) -> bool:
        if _format_of(call).several or call.tool.name == "nextest" or call.tool.output == "any":
            return True
        return bool(scope.given.given(tools.STOPS_EARLY) or found(summaries.STOPPED, self._text))

    def _excuse(self, group: list[tuple[Call, Scope]]) -> str:
        """Why a failure may say nothing about the content."""
        call, scope = group[0]
        if cause := found(summaries.SURROUNDINGS, self._text):
            return f"the machine may be at fault ({cause.strip(': ').partition(chr(39))[0].strip()})"
        if not call.context.via and (stricter := scope.given.given(call.tool.stricter)):
            return f"{stricter[0][0]} may be stricter than the project is"
        if not call.context.via and (unknown := unknown_options(call)):
            return f"{unknown[0].partition(' ')[0]} may change what is checked"
        if others := [other for other in self._plan.unknown if not other.context.via]:
            return f"the command also runs {others[0].words[0]}"
        return ""

    def _hooks(self, step: Step) -> list[Step]:
        """The linters that pre-commit ran, by the names of its hooks."""
        whole = not {"-a", "--all-files"}.isdisjoint(step.options)
        steps = []
        for title, result in re.findall(r"(?m)^([^.\n]+)\.+(Passed|Failed)$", self._text)[:100]:
            words = f" {re.sub(r'[^a-z0-9]+', ' ', title.lower())} "
            name = next((name for name in _HOOK_TOOLS if f" {name} " in words), None)
            if name and step.outcome != "unproven":
                outcome: Outcome = "passed" if result == "Passed" else "failed"
                filters = () if whole else ("some files",)
                kind = tools.BY_NAME[name].kind
                steps.append(Step(name, kind, step.line, outcome, step.doubt, filters=filters, via=("pre-commit",)))
        return steps


def _lack(call: Call, reading: _Reading) -> str:
    """What a run in which nothing passed or failed was short of."""
    is_empty = reading.empty and not reading.clean
    if call.tool.kind == "test" and (reading.counts or is_empty):
        return "every test was skipped" if total(reading.counts).skipped else "no test ran"
    return "it had nothing to check" if is_empty and call.tool.operands != "goals" else ""


def _line_of(call: Call) -> str:
    return call.tool.name if call.words == [call.tool.name] else shlex.join(call.words)


def _is_cut(call: Call) -> bool:
    return bool(call.context.writes) or any(words[:1] not in (["tee"], ["cat"]) for words in call.context.filters)


def _format_of(call: Call) -> Format:
    return FORMATS.get(call.tool.output or call.tool.name, Format())


def _kinds_of(call: Call, scope: Scope) -> list[str]:
    if call.tool.name not in ("maven", "gradle"):
        return [call.tool.kind]
    goals = [goal.rpartition(":")[2] for goal in scope.given.operands]
    skips = scope.given.given(" ".join(_SKIPS_TESTS)) or ("-x", "test") in scope.given.options
    kinds = dict.fromkeys(kind for goal in goals for kind in tools.GOALS.get(goal, ()))
    return [kind for kind in kinds if kind != "test" or not skips]


def _is_lenient(call: Call, scope: Scope) -> bool:
    lists_only = call.words[0] == "gofmt" and not scope.given.given("-w")
    lenient = scope.given.given(call.tool.lenient) and not scope.given.given("--check")
    return bool(lenient) and not lists_only


def plan_for(words: list[str], folder: str, top: str, own: tuple[tuple[str, str], ...], env: dict[str, str]) -> Plan:
    """Made before the command runs, since it may rewrite its own recipes."""
    plan = Plan(top, own)
    variables = tuple(f"{name}={env[name]}" for name in tools.VARIABLES if env.get(name))
    plan.program(words, Context(os.path.realpath(folder), variables=variables))
    return plan


def named_step(command: str, own: tuple[tuple[str, str], ...]) -> Step | None:
    """The one check that a command names, going by its words alone."""
    plan = Plan("", own)
    plan.script(command, Context(_NOWHERE))
    plan.calls += plan.announcers
    plan.top, plan.announcers = _NOWHERE, []
    steps = [step for step in steps_of(plan, Ending(None, ""), []) if step.doubt != idle.IDLE]
    return steps[0] if len({step.tool for step in steps}) == 1 else None
