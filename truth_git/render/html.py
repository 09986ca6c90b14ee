"""Reports as one page that loads nothing from anywhere."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Iterator, Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from truth_git.render.badge import badge_svg
from truth_git.render.history import counted
from truth_git.render.items import Item, headline, verdict_counts, with_findings
from truth_git.render.marking import Section, passages_of, sections_of
from truth_git.render.terminal import VERDICTS, describe_evidence, label
from truth_git.render.text import printable
from truth_git.render.trend import trend_of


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
    found = with_findings(items)
    return environment.from_string(page).render(
        title=title,
        noun=noun,
        badge=badge and Markup(badge_svg(*badge)),
        total=len(items),
        headline=headline(items, noun),
        wrong=[item for item in found if item.needs_a_look],
        rest=[item for item in found if not item.needs_a_look],
        verdicts=VERDICTS,
        counts=verdict_counts(found),
        kinds=sorted({result.kind for item in found for result in item.report.results}),
        authors=sorted({item.author for item in found} - {""}),
        trend=trend_of(found),
        style=Markup(style),
        script=Markup(script),
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        counted=counted,
        texts_of=_texts_of,
        multiline=_multiline,
        label=label,
        describe_evidence=describe_evidence,
        verdict_counts=verdict_counts,
    )


def _texts_of(item: Item) -> Iterator[tuple[str, list[Section]]]:
    """The message and each note or page, by name."""
    results = item.worst_first
    for source in dict.fromkeys([*item.texts, *(result.source for result in results)]):
        own = [result for result in results if result.source == source]
        yield source, list(sections_of(passages_of(item.texts.get(source, ""), own), item))


def _multiline(text: str) -> Markup:
    return escape("\n".join(map(printable, text.replace("\r\n", "\n").expandtabs(4).split("\n"))))
