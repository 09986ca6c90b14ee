"""INI and .env files, which are read a line at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.evidence.syntax.spelling import shortened, unquoted

_SETTING = {
    "ini": r"([^=:\s\[][^=:]*)[=:](.*)",
    "env": r"(?:export\s+)?([A-Za-z_][\w.-]*)\s*=(.*)",
}


class _Entry(NamedTuple):
    kind: str
    line: int
    column: int
    text: str
    value: str = ""


def _entries(language: str, source: bytes) -> Iterator[_Entry]:
    indent: int | None = None
    open_quote = ""
    for number, raw in enumerate(source.split(b"\n"), 1):
        text = raw.decode("utf-8-sig", errors="replace").strip()
        column = len(raw) - len(raw.removeprefix(b"\xef\xbb\xbf").lstrip())
        if open_quote:
            yield _Entry("more", number, column, raw.decode(errors="replace"))
            open_quote = "" if open_quote in text else open_quote
        elif not text:
            continue
        elif text[0] in "#;":
            yield _Entry("comment", number, column, text)
        elif language == "ini" and indent is not None and column > indent:
            yield _Entry("more", number, column, text)
        elif language == "ini" and (section := re.fullmatch(r"\[(.+)\](?:\s*[#;].*)?", text)):
            indent = None
            yield _Entry("section", number, column, section[1])
        elif setting := re.fullmatch(_SETTING[language], text):
            indent, (value, remark, open_quote) = column, _parts_of_value(language, setting[2])
            yield _Entry("setting", number, column, setting[1].strip(), value.strip())
            if remark:
                yield _Entry("comment", number, len(raw.rstrip()) - len(remark.encode()), remark)
        else:
            yield _Entry("error", number, column, text)


def _parts_of_value(language: str, written: str) -> tuple[str, str, str]:
    """The value, the comment after it, and any quote that it leaves open."""
    first = written.lstrip()[:1]
    if language == "env" and first in ("'", '"') and written.count(first) == 1:
        return written, "", first
    remark = re.search(r"""\s([#;]\s[^"']*)$""" if language == "ini" else r"""\s(#[^"']*)$""", written)
    return (written[: remark.start()], remark[1], "") if remark else (written, "", "")


def outline(language: str, source: bytes) -> tuple[object, ...]:
    keys: list[tuple[tuple[str, ...], list[_Entry]]] = []
    comments, complete = [], True
    section: list[_Entry] = []
    for entry in _entries(language, source):
        if entry.kind == "comment":
            comments.append((entry.line, entry.column, entry.line, entry.column + len(entry.text.encode())))
        elif entry.kind == "error":
            complete = False
        elif entry.kind == "section":
            keys.append(((), section := [entry]))
        else:
            section += [entry] if section else []
            if entry.kind == "more":
                keys[-1][1].append(entry)
            else:
                keys.append(((section[0].text,) if section else (), [entry]))
    definitions = []
    for parents, (first, *rest) in keys:
        value = "\n".join([first.value, *(entry.text for entry in rest)]).strip()
        shown = shortened(value) if first.kind == "setting" else None
        definitions.append((first.text, "key", parents, first.line, first.line, [first, *rest][-1].line, shown, False))
    return definitions, (), tuple(comments), complete


def shape(language: str, source: bytes) -> tuple[str, str, str] | None:
    from truth_git.evidence.syntax.digest import summed

    entries = list(_entries(language, source))
    if any(entry.kind == "error" for entry in entries):
        return None
    code = [entry for entry in entries if entry.kind != "comment"]
    return summed(
        [part for entry in code for part in (entry.kind, entry.text, entry.value)],
        [entry.text for entry in entries if entry.kind == "comment"],
        [f"{entry.text} {unquoted(entry.value)}" for entry in code],
    )
