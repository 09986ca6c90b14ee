"""A syntax tree as tokens and as digests, to tell a change of code from a change of comments or layout."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from tree_sitter import Node

from truth_git.evidence.syntax.definitions import is_docstring, split_macro_body
from truth_git.evidence.syntax.focus import Focus
from truth_git.evidence.syntax.paths import text_of
from truth_git.evidence.syntax.spelling import unquoted
from truth_git.evidence.syntax.table import Table

#: The type of a node, its text and its offset. A node with children is two pieces around theirs.
Piece = tuple[str, str, int]
_OPEN, _CLOSE = "<open>", "<close>"
_NAMES = ("identifier", "name", "constant", "word")
_CONSTANTS = frozenset(("true", "false", "none", "null", "nil"))
#: Comments that a compiler or the system obeys.
_DIRECTIVES = ("#!", "//go:", "// +build", "//export ", "/// <reference", "# frozen_string_literal", "# -*- coding")
_CLOSERS = frozenset((")", "]", "}", ">", "|"))
#: Left out of the loose digest: brackets, quotes, separators, and what formatters add when they wrap a line.
_TOKEN = r"""(?<![\w.])\d*\.?\d+\.?(?![\w.])|\w+|[^\s\w()\[\]{}'"`,;\\|]"""


def summed(code: list[str], comments: list[str], loose: list[str]) -> tuple[str, str, str]:
    words = re.findall(r"\w+", " ".join(comments))
    tokens = sorted(map(_plain_number, re.findall(_TOKEN, re.sub(r"\\[nrt]", " ", " ".join(loose)))))
    return _digest(code), _digest(words), _digest(tokens)


def _digest(parts: list[str]) -> str:
    from hashlib import blake2b

    return blake2b("\0".join(parts).encode(errors="surrogateescape"), digest_size=16).hexdigest()


def _plain_number(token: str) -> str:
    if "." in token and token != ".":
        token = token.strip("0").rstrip(".") or "0"
    return token.lower() if token[0].isdigit() else token


def digests(table: Table, root: Node, source: bytes) -> tuple[str, str, str]:
    flat = _Flattened(table, root, source, None)
    return summed([piece[1] for piece in flat.code], flat.comments, flat.loose)


def tokens(table: Table, root: Node, source: bytes, lines: Sequence[int]) -> tuple[tuple[str, str, int], ...]:
    """The fields of `code.Token`, for the whole file or for what stands on `lines`."""
    starts = list(accumulate((len(row) + 1 for row in source.split(b"\n")), initial=0))
    code = _Flattened(table, root, source, Focus(table, lines) if lines else None).code
    return tuple((_kind(table, node_type, text), text, bisect_right(starts, at)) for node_type, text, at in code)


def _kind(table: Table, node_type: str, text: str) -> str:
    if node_type in (_OPEN, _CLOSE):
        return "close" if node_type == _CLOSE else "import" if text in table.imports else "open"
    if text[:1].isdigit() or text.lower() in _CONSTANTS:
        return "literal"
    if node_type in table.strings or node_type in table.opaque:
        return "string"
    return "name" if node_type.endswith(_NAMES) and not node_type.startswith("shorthand") else "mark"


class _Flattened:
    """A tree as its pieces of code, its comments, and the loose text of all but its imports."""

    def __init__(self, table: Table, root: Node, source: bytes, focus: Focus | None) -> None:
        self._table, self._source, self._focus = table, source, focus
        self.code: list[Piece] = []
        self.comments: list[str] = []
        self.loose: list[str] = []
        self._visit(root, False)

    def _visit(self, node: Node, is_import: bool) -> None:
        table, source = self._table, self._source
        node_type, at, start = node.type, node.start_byte, len(self.code)
        is_import = is_import or node_type in table.imports
        children = node.children
        for index, child in enumerate(children):
            # Some grammars hide tokens, which then lie between the children.
            if gap := source[at : child.start_byte].strip(b" \t\r\n\\\xef\xbb\xbf"):
                self._add("", gap.decode(errors="surrogateescape"), at, is_import)
            at, child_type = child.end_byte, child.type
            if (self._focus and not self._focus.is_on_a_row(child)) or self._took_whole(
                node_type, index, child, is_import
            ):
                continue
            if child.child_count:
                self._visit(child, is_import)
            elif not _is_layout(table, node_type, child_type) and (
                child_type != "," or not _trails(table, node, children, index)
            ):
                text = source[child.start_byte : at].decode(errors="surrogateescape").strip()
                self._add(child_type, text, child.start_byte, is_import)
        if rest := source[at : node.end_byte].strip():
            self._add("", rest.decode(errors="surrogateescape"), at, is_import)
        if len(self.code) > start and (node_type not in table.layout or node_type in table.imports):
            self.code.insert(start, (_OPEN, node_type, node.start_byte))
            self.code.append((_CLOSE, "", at))

    def _took_whole(self, parent_type: str, index: int, node: Node, is_import: bool) -> bool:
        """Takes a comment, a string or the body of a macro, none of which is looked into."""
        table, node_type, begin = self._table, node.type, node.start_byte
        if node_type in table.comments or is_docstring(table, node, parent_type):
            self.comments.append(unquoted(text := text_of(node)))
            if text.startswith(_DIRECTIVES) or _feeds_cgo(node):
                self.code.append(("", text.strip(), begin))
        elif node_type in table.strings or node_type in table.opaque:
            text = self._source[begin : node.end_byte].decode(errors="surrogateescape")
            plain = _requoted(text) if node_type in table.strings and table.quotes_agree else text.rstrip("\n")
            self.code.append((node_type, plain, begin))
            if not is_import:
                glued = parent_type == "concatenated_string" and index and self.loose
                self.loose.append((self.loose.pop() if glued else "") + unquoted(text))
        elif node_type == "preproc_arg":
            body, remark = split_macro_body(text_of(node))
            self._add(node_type, body.strip(), begin, is_import)
            self.comments.append(remark)
        else:
            return False
        return True

    def _add(self, node_type: str, text: str, at: int, is_import: bool) -> None:
        self.code.append((node_type, text, at))
        if not is_import:
            self.loose.append(text)


def _is_layout(table: Table, node_type: str, token: str) -> bool:
    if token in ("(", ")"):
        return node_type in table.layout
    return token in table.layout and node_type not in table.keeps_separators


def _feeds_cgo(comment: Node) -> bool:
    after = comment.next_named_sibling
    return bool(after and after.type == "import_declaration" and after.text == b'import "C"')


def _trails(table: Table, node: Node, children: list[Node], comma: int) -> bool:
    if node.type in table.keeps_separators or children[comma - 1].type in (",", "["):
        return False
    rest = (children[at].type for at in range(comma + 1, len(children)))
    return next((each for each in rest if each not in table.comments), ")") in _CLOSERS


def _requoted(text: str) -> str:
    """The same text for 'it\\'s' and "it's"."""
    found = re.fullmatch(r"""(?s)([A-Za-z]{0,2})(\"""|'''|["'])(.*)\2""", text)
    if not found:
        return text
    prefix, body = found[1].lower().replace("u", ""), found[3]
    if "r" not in prefix:
        body = re.sub(r"""(?s)\\(.)""", lambda escape: escape[1] if escape[1] in "'\"" else escape[0], body)
    return f'{prefix}"{body}"'
