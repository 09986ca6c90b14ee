"""Claims that an HTTP route is added or removed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, span_of, span_with_verb, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import SIDES, Line, Side
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Mention
from truth_git.report import Evidence

_MOST_FILES = 12


class Route(NamedTuple):
    segments: tuple[str, ...]
    methods: tuple[str, ...]
    line: Line

    def __str__(self) -> str:
        return f"{'|'.join(self.methods)} /{'/'.join(self.segments)}".strip()

    def cite(self) -> Evidence:
        return self.line.cite()


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        is_route = mention.token.method or mention.noun == "route"
        if mention.token.kind == "route" and mention.role in ("object", "label") and (is_route or mention.head):
            yield _judge_mention(message, mention, facts.change, is_route=bool(is_route))


def _segments(path: str) -> tuple[str, ...]:
    """Parameters are alike however they are written: {id}, :id, <int:id>."""
    parts = [part for part in path.partition("?")[0].strip("^$").split("/") if part]
    return tuple("*" if re.search(r"[{:<*(\[]", part) else part for part in parts)


def _routes(change: Change, side: Side, segment: str) -> list[Route]:
    """Those of the files that change a path, or that hold this part of one."""
    files = [file for file in change.files if is_source(file.path) and not is_test(file.path)]
    files = [
        file
        for file in files
        if re.search(r"""\(\s*r?["'`]\^?/|path\(|Mapping|routes""", file.patch + file.path)
        or re.search(rf"""["'`/]{re.escape(segment)}["'`/]""", file.text("new") + file.patch)
    ]
    return [
        Route(_segments(entry.name), entry.methods, file.line(side, entry.line))
        for file in files[:_MOST_FILES]
        if (outline := file.outline(side))
        for entry in outline.surface
        if entry.kind == "route"
    ]


def _is_at(route: Route, said: tuple[str, ...]) -> bool:
    """A prefix may be mounted in another file, or left out of the message."""
    shared = min(len(said), len(route.segments))
    return shared > 0 and said[-shared:] == route.segments[-shared:] and set(said[-shared:]) != {"*"}


def _prefix_is_known(change: Change, route: Route, said: tuple[str, ...]) -> bool:
    unseen = [segment for segment in said[: max(0, len(said) - len(route.segments))] if segment != "*"]
    return all(fold(segment) in route.line.file.folded_text or change.search(segment) for segment in unseen)


def _judge_mention(message: Message, mention: Mention, change: Change, *, is_route: bool) -> Finding | None:
    clause, method, said = mention.clause, mention.token.method, _segments(mention.text)
    literal = [segment for segment in said if segment != "*"]
    if not literal or not (is_route or change.lines_holding(literal[-1], change.code_files)):
        return None
    before, after = (_routes(change, side, literal[-1]) for side in SIDES)
    came = [route for route in after if route[:2] not in [other[:2] for other in before]]
    went = [route for route in before if route[:2] not in [other[:2] for other in after]]
    removes, adds = clause.op == "remove", clause.op == "add"
    same, opposite = (went, came) if removes else (came, went)
    span, name = span_with_verb(mention) if adds or removes else span_of(mention), f"{method} {mention.text}".strip()
    here = [route for route in same if _is_at(route, said)]
    fitting = [route for route in here if not method or method in route.methods or not route.methods]
    if fitting:
        if (method and not fitting[0].methods) or not _prefix_is_known(change, fitting[0], said):
            return None
        done = "removed" if removes else "added"
        return supported(span, f"route-{done}", f"{fitting[0]} is {done}", fitting[0].cite())
    standing = [
        route for route in after if _is_at(route, said) and (not method or method in route.methods or not route.methods)
    ]
    if here and not standing:
        return against(message, clause, "outcome", span, "route-method", f"the route is {here[0]}", here[0].cite())
    if (adds or removes) and (
        found := [route for route in opposite if _is_at(route, said) and (not method or method in route.methods)]
    ):
        reason = f"{found[0]} is {'added, not removed' if removes else 'removed, not added'}"
        return against(message, clause, "witness", span, "route-opposite", reason, found[0].cite())
    if not is_route or change.unreadable or not (adds or removes or came):
        return None
    written = [
        line
        for line in change.lines_holding(literal[-1], change.code_files)
        if re.search(rf"""["'`/]{re.escape(literal[-1])}["'`/?]""", line.code)
    ]
    if written or any(literal[-1] in file.path for file in change.files if file.status != "edited"):
        return None
    named = fold(message.text)
    rival = next((route for route in same if route.segments and fold(route.segments[-1]) not in named), None)
    hint = f"did you mean {rival}?" if rival else None
    if standing and (adds or removes):
        reason = f"{standing[0]} {'is still there' if removes else 'was already there'}"
        proof: Proof = "witness" if rival or removes else "doubt"
        return against(message, clause, proof, span, "route-unchanged", reason, standing[0].cite(), hint=hint)
    if standing or removes or not (adds or rival):
        return None
    if rival and (adds or change.search(literal[-1]) == []):
        reason = f"the change adds {rival}, and not {name}"
        return against(message, clause, "outcome", span, "route-absent", reason, rival.cite(), hint=hint)
    if not adds or any(line.file.is_prose for line in change.lines_holding(literal[-1])):
        return None
    # Without a witness, only a name that the changed code lacks altogether proves anything.
    proof = (
        "doubt"
        if change.lines_holding(literal[-1], change.code_files)
        and any(
            line.code and fold(literal[-1]) in fold(line.code)
            for line in change.lines_holding(literal[-1], change.code_files)
        )
        else "outcome"
    )
    evidence = Evidence(search=f"{mention.text} among the routes and lines of the changed files")
    return against(message, clause, proof, span, "route-absent", f"no changed file adds {name}", evidence)
