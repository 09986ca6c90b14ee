"""Route handlers that skip an authorisation check which their siblings make."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.audit.selection import is_auxiliary
from truth_git.audit.tree import Tree
from truth_git.evidence.outline import Surface
from truth_git.report import Notice

_GUARD = re.compile(
    r"(?i)\b\w*(?:(?:require|ensure|check|verify|assert|with|is|has)s?_?\w{0,8}?"
    r"(?:auth(?!or(?!i))|login|logged|admin|permission|role|scope|access|token|api_?key|user\b|session|owner)"
    r"|(?:login|auth|admin|jwt|permissions?|roles?|token)_?(?:required|guard|middleware|allowed)"
    r"|current_?user|authenticate|authori[sz]e|getServerSession|UseGuards)\w*|(?<=, )auth(?=,)|@Secured"
)
_PUBLIC = re.compile(
    r"(?i)health|ping|ready|live|status|version|log-?(?:in|out)|sign-?(?:in|up)|register|callback|webhook|public|static"
    r"|docs|openapi|well-known|token|authorize|forgot|reset|favicon|robots|^/$"
)
_LONGEST_REGISTRATION = 60


def unguarded_routes(tree: Tree, paths: list[str]) -> Iterator[Notice]:
    for path in paths:
        routes = {each.line: each for each in tree.declared(path, "route")}
        if len(routes) < 3 or is_auxiliary(path):
            continue
        ends = [*sorted(routes)[1:], len(tree.lines(path)) + 1]
        guards = {
            line: _guard_of(tree, path, routes[line], end) for line, end in zip(sorted(routes), ends, strict=True)
        }
        guarded = {line: guard for line, guard in guards.items() if guard}
        bare = [routes[line] for line, guard in guards.items() if not guard and not _PUBLIC.search(routes[line].name)]
        if len(guarded) >= max(2, 2 * len(bare)):
            sibling, check = next(iter(guarded.values()))
            for route in bare:
                name = " ".join((*route.methods[:1], route.name))
                reason = (
                    f"{name} has no authorisation check such as {check}, which {len(guarded)} routes beside it make"
                )
                cited = (tree.line(path, route.line).evidence, tree.line(path, sibling).evidence)
                yield Notice("route-unguarded", reason, cited)


def _guard_of(tree: Tree, path: str, route: Surface, following: int) -> tuple[int, str] | None:
    """The line and name of the check, in the decorated function, or in the registration and the handler it names."""
    functions = [each for each in tree.outline(path).definitions if each.kind in ("function", "method")]
    spans = [(each.first_line, each.last_line) for each in functions if each.first_line <= route.line <= each.line]
    if not spans:
        last, depth = route.line, 0
        for last in range(route.line, min(following, route.line + _LONGEST_REGISTRATION)):
            text = tree.line(path, last).text
            if (depth := depth + text.count("(") - text.count(")")) <= 0:
                break
        named = set(re.findall(r"\w+", tree.line(path, route.line).text.replace(route.name, "")))
        spans = [(route.line, last), *((each.first_line, each.last_line) for each in functions if each.name in named)]
    for first, last in spans:
        for number in range(first, last + 1):
            line = tree.line(path, number)
            if not line.is_comment and (found := _GUARD.search(line.text[:300])):
                return number, found[0]
    return None
