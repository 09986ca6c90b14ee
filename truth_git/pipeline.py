"""The one pipeline behind every door: a text and facts in, a report out."""

from __future__ import annotations

from truth_git.claims.registry import kinds_for
from truth_git.evidence.facts import Facts
from truth_git.message.reader import read
from truth_git.report import Notice, Report, Result


def judge(text: str, facts: Facts, *, source: str = "message", visible: str | None = None) -> Report:
    """Judge every claim in `text`. `visible` is `text` with what git will strip blanked out, at the same length."""
    message = read(text if visible is None else visible, facts.genre)
    results: list[Result] = []
    notices: list[Notice] = []
    for name, kind in kinds_for(message, facts):
        for found in kind.judge(message, facts):
            if isinstance(found, Notice):
                notices.append(found)
            else:
                results.append(Result(source, found.start, found.end, text[found.start : found.end], name, *found[2:]))
    results.sort(key=lambda result: (result.start, result.end))
    pair = facts.pair
    if pair is None:
        return Report(None, None, tuple(results), tuple(notices))
    return Report(pair.base, pair.tree, tuple(results), tuple(notices), pair.commit)
