"""`git truth eval`."""

from __future__ import annotations

import json
from pathlib import Path

import click

from truth_git.cases.case import load_cases
from truth_git.cases.runner import run_cases
from truth_git.cases.scores import confusion_table, load_earlier, score
from truth_git.cli.options import echo, echo_json, json_option
from truth_git.files import replace_file
from truth_git.render.terminal import result_line
from truth_git.render.text import printable

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("eval")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option(
    "--run", "may_run", is_flag=True, help="Run the shell commands under `runs`. Without it, skip such cases."
)
@click.option("--save", type=_FILE, help="Write the result to this file.")
@click.option("--compare", type=_FILE, help="Compare with a saved result, and fail only on a regression.")
@json_option
def command(files: tuple[Path, ...], may_run: bool, save: Path | None, compare: Path | None, as_json: bool) -> int:
    """Run YAML files of cases and print a confusion table.

    Exits 1 if a case fails or, with --compare, if one has regressed.
    """
    earlier = load_earlier(compare) if compare else None
    cases = [case for path in files for case in load_cases(path)]
    outcomes = list(run_cases([case for case in cases if may_run or not case.runs]))
    result = score(outcomes, len(cases) - len(outcomes), earlier)
    if save:
        replace_file(save, (json.dumps(result, indent=1) + "\n").encode())
    if as_json:
        echo_json(result)
    else:
        for outcome, scored in zip(outcomes, result["cases"], strict=True):
            if outcome.problem:
                echo(printable(f"{(scored['change'] or 'failed').upper()} {outcome.case.place}: {outcome.problem}"))
                echo(f"  text: {printable(outcome.case.text.strip())[:200]}")
                for found in outcome.report.results:
                    echo(f"  {result_line(found)} [{found.rule}]")
                echo()
        echo(confusion_table(result["confusion"]))
        totals = [f"{result['passed']} passed", f"{result['failed']} failed"]
        if result["skipped"]:
            totals.append(f"{result['skipped']} skipped (they run commands: pass --run)")
        if compare:
            fixed = sum(scored["change"] == "fixed" for scored in result["cases"])
            totals.append(f"{result['regressed']} regressed, {fixed} fixed")
        echo("\n" + ", ".join(totals))
    return int(bool(result["regressed" if compare else "failed"]))
