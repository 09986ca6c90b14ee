"""Paths through a syntax tree, as the language tables write them.

A path is steps with spaces between. `A | B` is A, or B if A finds nothing; `A & B` is B, if A finds anything.

    .field   children in that field         a,b     named children of those types; * is all of them
    0, -1    one named child                ..      the parent
    =a,b     keep nodes of those types      !a,b    drop them
    ~regex   keep nodes with that text      !~regex drop them
    ?token   keep nodes with such a child   ^field  keep nodes that are in that field of their parent
    >token   the child after that token     +token  the sibling after that token, if the token comes next
    <a,b     the run of such siblings just before, passing over comments
    >>a      the sibling that an attribute stands on, if it is of that type
    /x/y     keep nodes from which the path `x y` finds anything; !/x/y drops them
    **a,b    go down through nodes of those types, to whatever they declare or hold

From a call: `$0`, `$-1` and `$*` are positional arguments, `$word` is a keyword argument, `$NAME` and `$RECEIVER`
are the two halves of what is called, `$CHAIN` is the call and those that it is made on, and `$.word` is the call
of that name further along the chain. STRING and LITERAL stand for the table's node types.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import methodcaller

from tree_sitter import Node

from truth_git.evidence.syntax.spelling import unquoted
from truth_git.evidence.syntax.table import Table

Step = Callable[[Node], Sequence[Node]]
_WITH_SIGIL = ("simple_symbol", "instance_variable", "class_variable")
_DECLARING_FIELDS = ("declarator", "left", "pattern")


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def name_of(node: Node) -> str:
    text = text_of(node)
    return text.lstrip(":@") if node.type in _WITH_SIGIL else unquoted(text)


def select(table: Table, path: str, node: Node) -> Sequence[Node]:
    return compiled(table, path)(node)


@cache
def compiled(table: Table, path: str) -> Step:
    if not path:
        return lambda node: ()
    for operator in (" | ", " & ", " "):
        head, found, tail = path.partition(operator)
        if found:
            return _combine(operator, compiled(table, head), compiled(table, tail))
    return _call_step(table, path[1:]) if path[0] == "$" else _step(table, path)


def _combine(operator: str, first: Step, second: Step) -> Step:
    if operator == " | ":
        return lambda node: first(node) or second(node)
    if operator == " & ":
        return lambda node: first(node) and second(node)

    def then(node: Node) -> Sequence[Node]:
        found = first(node)
        if len(found) == 1:
            return second(found[0])
        return found and [result for each in found for result in second(each)]

    return then


def _step(table: Table, step: str) -> Step:
    sign = next((sign for sign in ("..", "**", "!~", "!/", ">>", *".=!~?^><+/") if step.startswith(sign)), "")
    word = step[len(sign) :]
    types = {"STRING": table.strings, "LITERAL": table.literals}.get(word) or frozenset(word.split(","))
    comments, token = table.comments, word.encode()

    def children(node: Node) -> list[Node]:
        return [child for child in node.named_children if child.type not in comments]

    def is_token(node: Node) -> bool:
        return node.end_byte - node.start_byte == len(token) and node.text == token

    if not sign and word.lstrip("-").isdigit():
        return lambda node: _at(children(node), int(word))
    if sign in ("~", "!~"):
        return lambda node: (node,) if bool(_pattern(word).fullmatch(node.text or b"")) == (sign == "~") else ()
    if sign in ("/", "!/"):
        probe = compiled(table, word.replace("/", " "))
        return lambda node: (node,) if bool(probe(node)) == (sign == "/") else ()
    steps: dict[str, Step] = {
        "": children if word == "*" else lambda node: [child for child in node.named_children if child.type in types],
        ".": methodcaller("children_by_field_name", word),
        "..": lambda node: (parent,) if (parent := node.parent) else (),
        "=": lambda node: (node,) if node.type in types else (),
        "!": lambda node: () if node.type in types else (node,),
        "?": lambda node: (node,) if any(child.type in types for child in node.children) else (),
        "^": lambda node: (node,) if (parent := node.parent) and parent.child_by_field_name(word) == node else (),
        ">": lambda node: [found for child in node.children if is_token(child) for found in _after(child, comments)],
        "+": lambda node: _after(beside, comments) if (beside := node.next_sibling) and beside.type == word else (),
        ">>": lambda node: [found for found in _after(node, comments | {node.type}) if found.type in types],
        "<": partial(_run_before, types, comments),
        "**": partial(_through, types),
    }
    return steps[sign]


def _at(nodes: list[Node], index: int) -> Sequence[Node]:
    return (nodes[index],) if -len(nodes) <= index < len(nodes) else ()


@cache
def _pattern(regex: str) -> re.Pattern[bytes]:
    return re.compile(regex.encode(), re.DOTALL)


def _after(token: Node, passed_over: frozenset[str]) -> list[Node]:
    node = token.next_sibling
    while node and node.type in passed_over:
        node = node.next_sibling
    return [node] if node else []


def _run_before(types: frozenset[str], comments: frozenset[str], node: Node) -> list[Node]:
    found = []
    before = node.prev_named_sibling
    while before and (before.type in types or before.type in comments):
        if before.type in types:
            found.append(before)
        before = before.prev_named_sibling
    return found


def _through(types: frozenset[str], node: Node) -> list[Node]:
    if node.type not in types:
        return [node]
    inner = next(filter(None, map(node.children_by_field_name, _DECLARING_FIELDS)), None) or node.named_children
    return [found for child in inner for found in _through(types, child)]


def _call_step(table: Table, word: str) -> Step:
    def part(field: str, node: Node) -> Sequence[Node]:
        form = table.calls.get(node.type)
        return select(table, getattr(form, field), node) if form else ()

    def chain(node: Node) -> list[Node]:
        return (
            [*(call for on in part("receiver", node) for call in chain(on)), node] if node.type in table.calls else []
        )

    def later(node: Node) -> Sequence[Node]:
        for outer in select(table, ".. ..", node), select(table, "..", node):
            if outer and node in part("receiver", outer[0]):
                return outer if word[1:] in map(text_of, part("name", outer[0])) else later(outer[0])
        return ()

    def arguments(node: Node) -> Sequence[Node]:
        if not (form := table.calls.get(node.type)):
            return ()
        holders, name, value = (compiled(table, path) for path in form.keywords)
        given = part("arguments", node)
        if word[-1].isalpha():
            pairs = [pair for argument in given for pair in holders(argument)]
            return [found for pair in pairs if word in map(name_of, name(pair)) for found in value(pair)]
        positional = [argument for argument in given if argument not in holders(argument)]
        chosen = positional if word == "*" else _at(positional, int(word))
        return [node.named_children[-1] if node.type.endswith("argument") else node for node in chosen]

    if word in ("NAME", "RECEIVER"):
        return partial(part, word.lower())
    return chain if word == "CHAIN" else later if word[0] == "." else arguments
