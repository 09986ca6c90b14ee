"""Claims that an HTTP route is added or removed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, did_you_mean, proof_if, to_stage
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.derived import brings_in_a_library
from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_source, is_test
from truth_git.evidence.routes import Route, Routes, is_in_a_path, segments_of
from truth_git.evidence.spelling import fold
from truth_git.message.reader import Message
from truth_git.message.statement import Mention
from truth_git.report import Evidence

_MOUNTS = re.compile(r"\((?:app|router|mux)[,)]|\.(?:include_router|mount|register_blueprint)\(")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        is_route = mention.token.kind == "route" and set(segments_of(mention.text)) - {"*"}
        is_claimed = is_route and mention.role in ("object", "label") and (mention.head or mention.token.method)
        if is_claimed and (_is_called_a_route(mention) or _is_written_as_a_path(mention, facts.change)):
            yield RouteClaim(message, mention, facts.change).judge()


def _is_called_a_route(mention: Mention) -> bool:
    """A bare /word may be a folder or a chat command, unless nothing else is said."""
    return bool(mention.token.method) or mention.noun == "route" or len(mention.clause.tokens) == 2


def _is_written_as_a_path(mention: Mention, change: Change) -> bool:
    return any(is_in_a_path(word, file.patch) for word in segments_of(mention.text) for file in change.code_files)


class RouteClaim(Claim):
    def __init__(self, message: Message, mention: Mention, change: Change) -> None:
        self.adds, self.removes = mention.clause.op == "add", mention.clause.op == "remove"
        super().__init__(
            message, mention.clause, mention.span_with_verb if self.adds or self.removes else mention.token.span
        )
        self.mention = mention
        self.change = change
        self.method, self.segments = mention.token.method, segments_of(mention.text)
        self.last_word = [segment for segment in self.segments if segment != "*"][-1]
        self.routes = Routes(change, self.last_word)
        #: The routes that go the way that the sentence says.
        self.moved = self.routes.only_on("old" if self.removes else "new")

    def _named_among(self, routes: list[Route]) -> Route | None:
        return next((route for route in routes if route.is_at(self.segments) and route.takes(self.method)), None)

    def judge(self) -> Finding | None:
        if route := self._named_among(self.moved):
            done = "removed" if self.removes else "added"
            is_checked = (route.methods or not self.method) and self._prefix_is_known(route)
            return self.supported(f"route-{done}", f"{route} is {done}", route.cite()) if is_checked else None
        standing = self._named_among(self.routes.on["new"])
        # In "change POST /ban to PUT" the route is the old one, and in "GET /users pagination" a place.
        if self.mention.clause.op in ("edit", "replace", "rename", "move") or not self.mention.head:
            return None
        at_its_path = (each for each in self.moved if each.is_at(self.segments) and not self._is_called(each))
        if not standing and (route := next(at_its_path, None)):
            return self.against("outcome", "route-method", f"the route is {route}", route.cite())
        if (self.adds or self.removes) and (
            route := self._named_among(self.routes.only_on("new" if self.removes else "old"))
        ):
            reason = f"{route} is {'added, not removed' if self.removes else 'removed, not added'}"
            return self.against("witness", "route-opposite", reason, route.cite())
        return None if self._may_be_unread() else self._on_no_line(standing)

    def _prefix_is_known(self, route: Route) -> bool:
        unseen = [
            segment for segment in self.segments[: max(0, len(self.segments) - len(route.segments))] if segment != "*"
        ]
        return all(fold(segment) in route.line.file.folded_text or self.change.search(segment) for segment in unseen)

    def _is_called(self, local: Route) -> bool:
        """Whether the part of the path that the local route lacks is in another file's request."""
        lacking = [segment for segment in self.segments if segment != "*" and segment not in local.segments]
        lines = (line for segment in lacking[-1:] for line in self.change.lines_holding(f"/{segment}/"))
        return any(line.file.is_code and not is_test(line.file.path) and self.last_word in line.code for line in lines)

    def _may_be_unread(self) -> bool:
        """Whether the route may be registered in a way that no table knows: by a string, or by a file's name."""
        change = self.change
        is_written = any(
            is_in_a_path(self.last_word, line.code) for line in change.lines_holding(self.last_word, change.code_files)
        )
        is_a_file = any(self.last_word in file.path for file in change.files if file.status != "edited")
        # A prefix that is mounted elsewhere may be all that there is of its path, or a catch-all may serve it.
        verb = f"(?:{self.method or 'get|post|put|patch|delete'}|all)"
        at_a_prefix = re.compile(
            rf"""(?i)[.@\[](?:http)?{verb}(?:mapping)?(?:\(\)|\]|\(["'](?:/?(?:[:{{<][^/"']*)?|[^"']*\*)["'])"""
        )
        is_mounted = any(at_a_prefix.search(line.code) for file in change.code_files for line in file.added)
        return is_written or is_a_file or is_mounted or bool(change.unreadable)

    def _on_no_line(self, standing: Route | None) -> Finding | None:
        mention, named = self.mention, fold(self.message.text)
        name = f"{self.method} {mention.text}".strip()
        rival = next((route for route in self.moved if route.segments and fold(route.segments[-1]) not in named), None)
        # A bare /word may be a folder or a chat command.
        if not (self.method or mention.noun == "route" or (rival and len(mention.clause.tokens) == 2)):
            return None
        if standing:
            reason = f"{standing} {'is still there' if self.removes else 'was already there'}"
            found = self.against(
                proof_if(rival or self.removes), "route-unchanged", reason, standing.cite(), hint=did_you_mean(rival)
            )
            return found if self.adds or self.removes else None
        if rival and not self.removes and (self.adds or self.change.search(self.last_word) == []):
            reason = f"the change adds {rival}, and not {name}"
            return self.against("outcome", "route-absent", reason, rival.cite(), hint=did_you_mean(rival))
        lines = self.change.lines_holding(self.last_word)
        if not self.adds or any(line.file.is_prose for line in lines):
            return None
        # With no witness, it takes changed code that lacks the name altogether.
        is_in_code = any(fold(self.last_word) in fold(line.code) for line in lines)
        is_deployed = mention.clause.lead and not any(is_source(file.path) for file in self.change.files)
        # A library that is handed the application may add routes of its own.
        is_in_code |= any(_MOUNTS.search(line.code) for file in self.change.code_files for line in file.added)
        evidence = Evidence(search=f"{mention.text} among the routes and lines of the changed files")
        hint = to_stage(self.change.unstaged_hint(self.last_word))
        return self.against(
            proof_if(hint or not (is_in_code or is_deployed or brings_in_a_library(self.change)), "outcome"),
            "route-absent",
            f"no changed file adds {name}",
            evidence,
            hint=hint,
        )
