"""Cutting prose into words and the things that it mentions, told apart by their shape."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from truth_git.message.vocabulary import GLOSSES, GRAMMAR
from truth_git.text.numbers import exact_count, magnitude_at
from truth_git.text.spelling import HTTP_METHODS

TokenKind = Literal[
    "word",
    "mark",
    "arrow",
    # An identifier: snake_case, camelCase, called(), qualified.name, or any one word in backticks.
    "name",
    "path",
    "flag",
    "route",
    "version",
    "number",
    "hash",
    # Text in quotes, or several words in backticks.
    "quote",
    # `key=value`, `package>=1.2`
    "assignment",
    # A URL, an issue number, a ticket.
    "link",
]
Span = tuple[int, int]
MENTIONS = frozenset(("name", "path", "flag", "route", "version", "number", "hash", "quote", "assignment"))

FILE_SUFFIXES = frozenset(
    "py pyi js jsx mjs cjs ts tsx mts vue svelte go rs java kt kts scala c h cc cpp cxx hpp m cs rb php swift sh bash "
    "zsh fish ps1 bat pl pm lua ex exs dart zig nu sql md mdx rst adoc txt json jsonc jsonl yml yaml toml ini cfg conf "
    "xml html css scss less lock mod sum gradle properties cmake mk am ac m4 in inc nix tf proto graphql snap png svg "
    "scm tape webmanifest jpg gif ico csv ipynb tmpl j2 plist gemspec csproj wxs service example log db".split()
)
_BARE_FILES = frozenset(
    "README CHANGELOG LICENSE CONTRIBUTING Makefile Dockerfile Gemfile Justfile justfile Jenkinsfile CODEOWNERS".split()
)
_HTTP_METHODS = (*HTTP_METHODS, "HEAD", "OPTIONS")
_TOKEN = re.compile(
    r"(?P<plain>[A-Za-z][a-z]*(?=[ ,;]|$))|(?P<code3>[a-z]+[-_][\w-]+: (?:true|false)\b)"
    r"|``(?P<code2>.{1,300}?)``|`(?P<code>[^`]{1,300})`"
    r"""|"(?P<quote>[^"]{1,300})"|(?<!\w)'(?P<quote2>[^']{1,120})'(?!\w)"""
    r"|(?P<arrow>[-=]=?->|[-=]>|[→⇒➜])"
    r"|(?P<chunk>(?:\d,(?=\d{3}\b)|(?<=\d\d)-(?!>)|(?<!\d)-(?=>\w)>|-(?!>)|[!-~µÀ-ÖØ-öø-ӿ](?<![-,;()\[\]\"`]))+"
    r"(?:\([^()]{0,80}\)|\[[^\[\]]{0,60}\])?)"
    r"|\S"
)
_NUMBER = r"[~≈<>+-]?\$?\d[\d,_]*(?:\.\d+)?(?:-?[A-Za-zµμ]{1,12}|%\+?|\+)?"
_VERSION = r"(?:[v^~]|[>=~]=)?\d+(?:\.(?:\d+|[x*])){1,3}(?:[-+.]?(?:[a-z]+\.?\d*|\d{8,}[-\w]*))?|v\d+"
_NAME = r"[@$#]?[A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*[!?]?"


class Token:
    __slots__ = ("called", "end", "grammar", "kind", "low", "marked", "method", "start", "text")

    def __init__(self, kind: TokenKind, start: int, end: int, text: str, low: str | None = None) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        #: Without backticks, quotes, or the brackets of a call.
        self.text = text
        #: A word or mark in lower-case English. Empty for a mention, so that `remove` in backticks is no verb.
        self.low = low if low is not None else "" if kind in MENTIONS else text.lower()
        self.grammar = GRAMMAR.get(self.low)
        #: Whether it stood in backticks or quotes.
        self.marked = False
        self.called = False
        #: The HTTP method that stands before a route.
        self.method = ""

    @property
    def span(self) -> Span:
        return self.start, self.end

    def __repr__(self) -> str:
        return f"{self.kind}:{self.text}"


def span_over(*tokens: Token) -> Span:
    return min(token.start for token in tokens), max(token.end for token in tokens)


def tokens_of(text: str, start: int, end: int) -> list[Token]:
    tokens: list[Token] = []
    at = start
    while found := _TOKEN.search(text, at, end):
        begin, at = found.span()
        group = found.lastgroup
        if group == "plain":
            word = found[0]
            tokens.append(Token("path" if word in _BARE_FILES else "word", begin, at, word))
        elif group == "chunk":
            for token in _cut(found[0], begin):
                tokens.append(token)
                at = token.end
            at = _with_magnitude(tokens[-1], text, end) if tokens[-1].kind == "number" else at
        elif group == "arrow":
            tokens.append(Token("arrow", begin, at, found[0], "→"))
        elif group:
            tokens.append(_marked(found[group].strip(), begin, at, is_code=group.startswith("code")))
            tokens[-1].marked = group != "code3"
        else:
            tokens.append(_foreign(text, begin, end))
            at = tokens[-1].end
        if tokens[-1].kind == "route" and len(tokens) > 1 and tokens[-2].text in _HTTP_METHODS:
            method = tokens.pop(-2)
            tokens[-1].method, tokens[-1].start = method.text, method.start
    return tokens


def _with_magnitude(number: Token, text: str, end: int) -> int:
    """Makes one token of "2 million", and says where it ends."""
    if number.text[-1].isdigit() and (stop := magnitude_at(text, number.end)[1]) <= end:
        number.text, number.end = text[number.start : stop], stop
    return number.end


def _foreign(text: str, start: int, end: int) -> Token:
    """A mark, or the longest known word of a language that is written without spaces."""
    if not text[start].isascii():
        for stop in range(min(start + 4, end), start, -1):
            if gloss := GLOSSES.get(text[start:stop]):
                return Token("word" if gloss.isalpha() else "mark", start, stop, text[start:stop], gloss)
    return Token("word" if text[start].isalpha() else "mark", start, start + 1, text[start])


def _cut(chunk: str, start: int) -> Iterator[Token]:
    """The tokens at the start of a run of visible characters. The caller reads on from the end of the last."""
    head = re.split(r"[(\[]", chunk, maxsplit=1)[0]
    if head != chunk and re.fullmatch(_NAME, head.removeprefix(".")) and not chunk.endswith(("(s)", "(es)")):
        token = Token("name", start, start + len(chunk), head.removeprefix("."))
        token.called = chunk.endswith(")")
        yield token
        return
    if head.lower() in GRAMMAR or not head.strip(".:!?'*_"):
        yield Token("word" if head[0].isalpha() else "mark", start, start + len(head), head)
        return
    bare = head.rstrip(".:!?'*").removesuffix("'s")
    if head.startswith(("'s", "'", "*")) and not head.startswith("*."):
        bare = "'s" if head.startswith("'s") else head[0]
        yield Token("word" if bare == "'s" else "mark", start, start + len(bare), bare)
        return
    kind = shape_of(bare)
    sides = bare.split("/")
    if len(sides) > 1 and kind != "link" and all(map(_stands_alone, sides)):
        for index, side in enumerate(sides):
            if index:
                yield Token("mark", start - 1, start, "/", "and")
            yield Token(shape_of(side), start, start + len(side), side)
            start += len(side) + 1
    else:
        yield Token(kind, start, start + len(bare), bare)


def _stands_alone(text: str) -> bool:
    """Whether one side of a slash is an item in itself, as in `readAll/writeAll` or `a.py/b.py`."""
    kind = shape_of(text) if text else "word"
    return kind == "flag" or (kind == "path" and text[0] != ".") or (kind == "name" and not text.islower())


def _marked(text: str, start: int, end: int, *, is_code: bool) -> Token:
    text, keywords = re.subn(r"^(?:struct|class|fn|def|func|enum|trait) (?=\w+$)", "", text)
    is_code |= bool(keywords)
    head, bracket, _ = text.partition("(")
    called = bool(bracket and (text.endswith(")") or ") -> " in text) and re.fullmatch(_NAME, head.lstrip(".")))
    kind: TokenKind
    text = re.sub(r"^(--[\w-]+)(?:[/|, ]+-\w| [<\[A-Z]\S*)$|^-\w[/|, ]+(?=--)", lambda flag: flag[1] or "", text)
    method, _, route = text.partition(" /")
    if method in _HTTP_METHODS and " " not in route:
        kind, text = "route", "/" + route
    elif called:
        kind, text = "name", head.lstrip(".")
    elif " " in text or not text:
        is_key = is_code or re.match(r"[a-z]+[-_]\w", text)
        kind = "assignment" if re.fullmatch(r"[\w.-]+(?: ?[=<>~]?= ?|: )\S+", text) and is_key else "quote"
    else:
        kind = shape_of(text)
        if kind == "word":
            kind = "name" if is_code and re.fullmatch(r"[\w.-]+", text) else "quote"
    token = Token(kind, start, end, text)
    token.marked, token.called, token.method = True, called, method if kind == "route" and route else ""
    return token


def shape_of(text: str) -> TokenKind:
    first = text[0]
    if "://" in text or re.fullmatch(r"[\w./-]*#\d+|[A-Z]{2,}-\d+|\S+@\S+\.[a-z]+", text):
        return "link"
    if first == "-" and re.match(r"--[a-z]|-[a-zA-Z]$|-D[A-Z]", text):
        return "flag"
    if re.fullmatch(r"[0-9a-f]{7,64}", text) and not text.isalpha() and (len(text) > 9 or not text.isdigit()):
        return "hash"
    if re.fullmatch(_VERSION, text) and (text.count(".") > 1 or first in "v^>=" or text.endswith((".x", ".*"))):
        return "version"
    if re.fullmatch(_NUMBER, text):
        return "number"
    if re.fullmatch(r"[\w.\[\]@/-]+(?:[=<>~]?=|@(?=[v\d])|[<>](?=\d))[^=]+", text):
        return "assignment"
    return _path_shape(text) or _word_shape(text)


def _path_shape(text: str) -> TokenKind | None:
    if text[0] == "/" and len(text) > 1 and not _has_file_suffix(text):
        return "route"
    if (
        text in _BARE_FILES
        or _has_file_suffix(text)
        or re.fullmatch(r"(?:Dockerfile|Makefile)?\.[a-z][\w.-]+|\w{4,}\.[135]", text)
    ):
        return "path"
    if "/" in text:
        return "path" if re.fullmatch(r"[~\w.@*{}<>$/-]*[A-Za-z][\w.@*{}<>$/-]*", text) else "word"
    return None


def _word_shape(text: str) -> TokenKind:
    if re.fullmatch(
        r"[A-Z][a-z]+-(?:[A-Z][a-z]+){2,}|X(?:-[A-Z][A-Za-z]+){2,}|[a-z]{2,}(?:\.[a-z]+(?:-[a-z]+)+)+", text
    ):
        return "name"
    if re.fullmatch(_NAME, text) and text[0] not in "@#":
        if re.search(r"[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|\w_|_\w|::|->|\w\w[.#][A-Za-z_]\w", text):
            return "name"
        return "word"
    return "word" if any(map(str.isalnum, text)) else "mark"


def _has_file_suffix(text: str) -> bool:
    stem, _, suffix = re.sub(r":\d[\d:-]*$", "", text).rpartition(".")
    return stem not in ("", "console") and suffix in FILE_SUFFIXES and not re.search(r"[=:]", stem)


def count_of(token: Token) -> int | None:
    """The whole number that a token gives, in digits or as a word."""
    return exact_count(token.text if token.kind == "number" else token.low)


def name_in(token: Token) -> str | None:
    """The name that a mention gives: `--depth` of `--depth=3`, and `sync` of `shop sync`."""
    if token.kind == "quote":
        is_a_command = re.fullmatch(r"[a-z][\w-]*(?: [a-z][\w-]+){0,3} (?:--)?[a-z][\w-]+", token.text)
        return token.text.rpartition(" ")[2] if is_a_command or token.text.isidentifier() else None
    if token.kind not in ("word", "name", "flag", "assignment") or re.search(
        "[<>@{}]|==|/", token.text.replace("->", "")
    ):
        return None
    name = re.split(r"[=: <>~]", token.text)[0] if token.kind in ("flag", "assignment") else token.text
    styles = r"(?i)[a-z_-]*(?:snake|camel|pascal|kebab|title|upper|lower)[_-]?case"
    is_a_style = name.lower().endswith("case") and re.fullmatch(styles, name)
    return name if len(name.strip("-_")) > 2 and not (is_a_style and not token.called) else None
