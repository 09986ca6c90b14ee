"""The output that install, uninstall and doctor share."""

from __future__ import annotations

from truth_git.cli.options import echo, echo_json, use_colour
from truth_git.git.repo import Repo
from truth_git.hooks.setup.installer import Status
from truth_git.render.colour import paint
from truth_git.render.text import printable
from truth_git.report import SCHEMA

_STYLES = {"ok": "supported", "warning": "doubted", "fault": "contradicted"}


def show_statuses(repo: Repo | None, statuses: list[Status], as_json: bool) -> int:
    """Print them, and return the exit status."""
    faulty = any(status.state == "fault" for status in statuses)
    if as_json:
        echo_json({"schema": SCHEMA, "ok": not faulty, "checks": [status._asdict() for status in statuses]})
        return int(faulty)
    colour = use_colour(repo)
    for subject, state, detail in statuses:
        lines = "\n".join(map(printable, detail.split("\n")))
        echo(f"{paint(f'{state:<7}', _STYLES[state], colour)} {subject}: {lines}")
    return int(faulty)
