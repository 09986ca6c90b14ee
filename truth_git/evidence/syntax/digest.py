"""Digests of a syntax tree, to tell a change of code from a change of comments or layout."""

from __future__ import annotations

import re
from hashlib import blake2b

from tree_sitter import Node

from truth_git.evidence.syntax.definitions import is_docstring, split_macro_body
from truth_git.evidence.syntax.paths import text_of
from truth_git.evidence.syntax.spelling import unquoted
from truth_git.evidence.syntax.table import Table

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
    return blake2b("\0".join(parts).encode(errors="surrogateescape"), digest_size=16).hexdigest()


def _plain_number(token: str) -> str:
    if "." in token and token != ".":
        token = token.strip("0").rstrip(".") or "0"
    return token.lower() if token[0].isdigit() else token


def digests(table: Table, root: Node, source: bytes) -> tuple[str, str, str]:
    code: list[str] = []
    comments: list[str] = []
    loose: list[str] = []

    def add(text: str, is_import: bool) -> None:
        code.append(text)
        if not is_import:
            loose.append(text)

    def visit(node: Node, is_import: bool) -> None:
        node_type, at, start = node.type, node.start_byte, len(code)
        is_import = is_import or node_type in table.imports
        children = node.children
        for index, child in enumerate(children):
            # Some grammars hide tokens, which then lie between the children.
            if gap := source[at : child.start_byte].strip(b" \t\r\n\\\xef\xbb\xbf"):
                add(gap.decode(errors="surrogateescape"), is_import)
            at, child_type = child.end_byte, child.type
            if child_type in table.comments or is_docstring(table, child, node_type):
                comments.append(unquoted(text := text_of(child)))
                if text.startswith(_DIRECTIVES) or _feeds_cgo(child):
                    code.append(text.strip())
            elif child_type in table.strings or child_type in table.opaque:
                text = source[child.start_byte : at].decode(errors="surrogateescape")
                code.append(
                    _requoted(text) if child_type in table.strings and table.quotes_agree else text.rstrip("\n")
                )
                if not is_import:
                    glued = node_type == "concatenated_string" and index and loose
                    loose.append((loose.pop() if glued else "") + unquoted(text))
            elif child_type == "preproc_arg":
                body, remark = split_macro_body(text_of(child))
                add(body.strip(), is_import)
                comments.append(remark)
            elif child.child_count:
                visit(child, is_import)
            elif _is_layout(table, node_type, child_type):
                continue
            elif child_type != "," or not _trails(table, node, children, index):
                add(source[child.start_byte : at].decode(errors="surrogateescape").strip(), is_import)
        if rest := source[at : node.end_byte].strip():
            add(rest.decode(errors="surrogateescape"), is_import)
        if len(code) > start and node_type not in table.layout:
            code.insert(start, node_type)
            code.append("")

    visit(root, False)
    return summed(code, comments, loose)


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
