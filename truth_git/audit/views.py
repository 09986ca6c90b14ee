"""An audit as terminal text, Markdown, HTML and a badge."""

from __future__ import annotations

from truth_git.audit.run import Audit, deserves_badge
from truth_git.git.repo import Repo
from truth_git.render.history import counted
from truth_git.render.terminal import render_report
from truth_git.report import Evidence, Notice

_TITLE = "git truth: audit of the docs"
BADGE_LABEL = "docs audit"


def without_secrets(repo: Repo, audit: Audit) -> Audit:
    """An audit quotes defaults from the code, and is printed in CI. The docs' own words stay as they are."""
    from truth_git.redaction import Redactor

    report = audit.report
    quoted = [(each.reason, each.hint, tuple(entry.to_json() for entry in each.evidence)) for each in report.results]
    cleaned, notices = Redactor(repo).clean((quoted, [notice.to_json() for notice in report.notices]))
    results = tuple(
        result._replace(reason=reason, hint=hint, evidence=tuple(Evidence(**entry) for entry in evidence))
        for result, (reason, hint, evidence) in zip(report.results, cleaned, strict=True)
    )
    return audit._replace(report=report._replace(results=results, notices=tuple(map(Notice.from_json, notices))))


def as_text(audit: Audit, *, colour: bool, everything: bool) -> str:
    report = audit.report
    shown = [each for each in report.results if everything or each.verdict in ("contradicted", "doubted")]
    text = render_report(report, audit.texts, colour=colour, results=shown)
    return f"{text} in {counted(len(audit.texts), 'page')}"


def as_page(repo: Repo, audit: Audit, form: str) -> str:
    """Markdown or HTML, with an item for each page. The notices, which are on the code, go with the first."""
    from truth_git.redaction import Redactor
    from truth_git.render.html import render_html
    from truth_git.render.items import Item
    from truth_git.render.markdown import render_markdown

    report, redactor = audit.report, Redactor(repo)
    items: list[Item] = []
    for source, text in (audit.texts or {"doc:no user docs": ""}).items():
        results = tuple(result for result in report.results if result.source == source)
        own = report._replace(results=results, notices=() if items else report.notices)
        items.append(Item(source.removeprefix("doc:"), own, {source: text}).redacted(redactor))
    render = render_html if form == "html" else render_markdown
    return render(items, _TITLE, noun="page", badge=badge_of(audit))


def badge_of(audit: Audit) -> tuple[str, str] | None:
    """A label and what it says, if the audit has earned one."""
    return (
        (BADGE_LABEL, f"{len(audit.report.having('supported')):,} supported") if deserves_badge(audit.report) else None
    )
