"""Reports as one page that loads nothing from anywhere."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from truth_git.render.badge import badge_svg
from truth_git.render.history import counted
from truth_git.render.items import Item, verdict_counts, worth_showing
from truth_git.render.terminal import VERDICTS, describe_evidence
from truth_git.render.text import printable
from truth_git.render.trend import trend_of
from truth_git.report import Result

_CONTEXT = 60


def render_html(
    items: Sequence[Item], title: str, *, noun: str = "commit", badge: tuple[str, str] | None = None
) -> str:
    page, style, script = (
        (files(__package__) / "templates" / f"report.{suffix}").read_text("utf-8") for suffix in ("html", "css", "js")
    )
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    found = worth_showing(items)
    return environment.from_string(page).render(
        title=title,
        noun=noun,
        badge=badge and Markup(badge_svg(*badge)),
        total=len(items),
        items=found,
        verdicts=VERDICTS,
        counts=verdict_counts(found),
        kinds=sorted({result.kind for item in found for result in item.report.results}),
        authors=sorted({item.author for item in found} - {""}),
        trend=trend_of(found),
        style=Markup(style),
        script=Markup(script),
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        counted=counted,
        context_of=_context_of,
        describe_evidence=describe_evidence,
        verdict_counts=verdict_counts,
    )


def _context_of(item: Item, result: Result) -> tuple[str, str]:
    """What stands before and after a claim on its line."""
    text = item.texts.get(result.source, "")
    if not result.text or text[result.start : result.end] != result.text:
        return "", ""
    before = text[max(result.start - _CONTEXT - 1, 0) : result.start].rpartition("\n")[2]
    after = text[result.end : result.end + _CONTEXT + 1].partition("\n")[0]
    return "…" + before[1:] if len(before) > _CONTEXT else before, after[:-1] + "…" if len(after) > _CONTEXT else after
