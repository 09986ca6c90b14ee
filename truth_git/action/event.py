"""What the job is to check: a pull request as it stands now, or its entry in a merge queue."""

from __future__ import annotations

import contextlib
import re
from typing import Any, NamedTuple

from truth_git.action.github import Api, annotate
from truth_git.errors import TruthError

WAIVER_LABEL = "truth-override"


class Subject(NamedTuple):
    base: str
    head: str
    number: int | None
    #: Whether the commits are those that a merge queue has made.
    is_queued: bool
    #: The title and the description, as a squash commit's message.
    text: str = ""
    #: Why a maintainer's waiver holds, if one does.
    waiver: str | None = None


def subject_of(event: dict[str, Any]) -> Subject:
    if pull := event.get("pull_request"):
        return Subject(pull["base"]["sha"], pull["head"]["sha"], pull["number"], False, _message(pull))
    if group := event.get("merge_group"):
        number = re.search(r"/pr-(\d+)-\w+$", group.get("head_ref", ""))
        return Subject(group["base_sha"], group["head_sha"], int(number[1]) if number else None, True)
    raise TruthError("this action checks pull requests: run it on the pull_request or merge_group event")


def as_it_stands(subject: Subject, api: Api) -> Subject:
    """A job that is run again gets its old event, whose description may have been edited since."""
    with contextlib.suppress(TruthError):
        pull = api.pull_request()
        if subject.is_queued or pull["head"]["sha"] == subject.head:
            subject = subject._replace(text=_message(pull))
        return subject._replace(waiver=_waiver(pull, api))
    return subject


def _message(pull: dict[str, Any]) -> str:
    return f"{pull['title']}\n\n{pull.get('body') or ''}"


def _waiver(pull: dict[str, Any], api: Api) -> str | None:
    """GitHub lets only those who may triage set a label, but the author may be one of them."""
    if not any(label["name"].lower() == WAIVER_LABEL for label in pull["labels"]):
        return None
    labeller = api.labeller(WAIVER_LABEL)
    if labeller in (None, pull["user"]["login"]):
        annotate("notice", f"The label {WAIVER_LABEL} counts only if someone other than the author adds it.")
        return None
    return f"{labeller} added the label {WAIVER_LABEL}"
