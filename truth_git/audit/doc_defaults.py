"""Finding the defaults that a page states."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.audit.claim import DocClaim
from truth_git.audit.commands import command_above
from truth_git.audit.entries import FLAG, KEY, VARIABLE, Entry, entries_in
from truth_git.audit.page import Page, Passage
from truth_git.audit.project import Project
from truth_git.evidence.literals import SWITCHES, unquoted
from truth_git.text.numbers import MAGNITUDE
from truth_git.text.units import ANYWHERE

_UNIT_NAMES = "|".join(name for name, unit in ANYWHERE.items() if unit.dimension in ("time", "size") and len(name) > 1)
_UNIT = rf"[a-zA-Z%]\w{{0,6}}|(?:{MAGNITUDE})?(?: (?i:{_UNIT_NAMES})s?\b)?"
_NUMBER = rf"-?\d(?:[\d_]|,\d{{3}}|\.\d)*+(?:{_UNIT})(?![\w/:-]|\.\w)"
_SWITCH = rf"(?i:{'|'.join(filter(str.isalpha, SWITCHES))})(?= *(?:[).,;|\]*]|$))"
_MARKED = r"``[^`\n]{1,120}``|`[^`\n]{1,120}`|\"[^\"\n]{0,120}\"|'[^'\n]{0,120}'"
_VALUE = rf"\**(?P<value>{_MARKED}|{_NUMBER}|{_SWITCH})"
_BARE = r"(?P<bare>[\w./@~:#-]*\w)(?= *(?:[)\]]|\.? *$))"
_DEFAULT = re.compile(
    rf"(?<![\w`-])[Dd]efaults?(?: value)?\**(?:(?: is| to|:| ?=)?\**\s+{_VALUE}|(?::| to| is)\**\s+{_BARE})",
    re.MULTILINE,
)
_CHOSEN = re.compile(rf"(?P<value>{_MARKED}|\b\d+)\** \((?:the )?default\)")
_NAME = rf"`+(?P<name>{FLAG}|{KEY})(?:[ =][A-Z<][^`\n]{{0,30}})?`+|(?<![\w`-])(?P<plain>{FLAG}|{VARIABLE})"
_NOUN = r"(?: (?:option|flag|setting|parameter|argument|key|field|input|(?:environment )?variable|value))?"
_PHRASE = r"(?P<words>[a-z]+(?:[ -][a-z]+){0,2})"
_SENTENCES = [
    re.compile(shape.replace(" ", r"\s+").format(name=f"(?:{_NAME})\\**{_NOUN}", value=_VALUE, phrase=_PHRASE))
    for shape in (
        r"{name},?(?: which| that)? (?:defaults to|has a default(?: value)? of) {value}",
        r"{name} \((?:[^()`]{{0,40}}[;,] )?[Dd]efaults?(?: is| to|:)? {value}",
        r"{name} is(?: set to)? {value} by default",
        r"{name} is (?P<value>on|off|enabled|disabled|true|false) by default",
        r"[Dd]efault(?: value)?(?: of| for)?(?: the)? {name} is {value}",
        r"[Bb]y default,?(?: the)? {name} is(?: set to)? {value}",
        r"(?:[Tt]he|[Ii]ts) default {phrase} is {value}",
        r"(?:[Tt]he|[Ii]ts) {phrase} defaults to {value}",
    )
]
_HEDGE = re.compile(
    r"(?i)[\s,*(]*(?:or|for|on|if|when|unless|in|with|except|otherwise|and|plus|under|of|×|\+|/)(?![\w-])"
)


def defaults_in(project: Project, page: Page) -> Iterator[DocClaim]:
    prose = (
        passage for passage in page.passages if passage.block.kind == "text" and "efault" in page.of(passage.block)
    )
    found = {claim.start: claim for passage in prose for claim in _in_prose(project, page, passage)}
    for entry in entries_in(project, page):
        found |= {
            claim.start: claim for claim in _of_entry(project, page, entry) if claim.sure or claim.start not in found
        }
    yield from found.values()


def _in_prose(project: Project, page: Page, passage: Passage) -> Iterator[DocClaim]:
    block, command = passage.block, command_above(project, passage)
    for found in page.current(_DEFAULT, block):
        start, _ = page.sentence_at(block, found.start())
        names = {each["name"] or each["plain"] for each in re.compile(_NAME).finditer(page.text, start, found.start())}
        if len(names) == 1 and found["value"]:
            yield DocClaim("default", names.pop(), *found.span("value"), found["value"], command, sure=False)
    for pattern in _SENTENCES:
        for found in page.current(pattern, block):
            said = found.groupdict()
            name = said.get("name") or said.get("plain") or " ".join(("the", *said["words"].split()))
            sure = not _HEDGE.match(page.text, found.end("value"), block.end) or "by default" in found[0]
            yield DocClaim("default", name, *found.span("value"), found["value"], command, sure=sure)


def _of_entry(project: Project, page: Page, entry: Entry) -> Iterator[DocClaim]:
    text = page.text
    if entry.default:
        alone = re.compile(rf"\s*(?:{_VALUE}|{_BARE})").match(text, *entry.default)
        found = [(alone, entry.default[1])] if alone else []
    else:
        found = [
            (each, end)
            for start, end in entry.about
            if "efault" in text[start:end]
            for each in _DEFAULT.finditer(text, start, end)
        ]
        found = found or [(each, end) for start, end in entry.about[:1] for each in _CHOSEN.finditer(text, start, end)]
    if not found:
        return
    # Help output ends with the default that the framework itself prints.
    last, end = found[-1 if entry.label == "help" else 0]
    group = "value" if last["value"] else "bare"
    name, *aliases = (word.text for word in entry.names)
    is_plain = not _HEDGE.match(text, last.end(), end) and (
        entry.label == "help" or len({unquoted(each[each.lastgroup or 0]) for each, _ in found}) == 1
    )
    # Far down a long section, or after another name, the default may be something else's.
    is_its_own = last.start() - entry.names[-1].end < 400 or bool(
        re.search(r"(?:^|\n)\W*$", text[last.start() - 8 : last.start()])
    )
    is_one_thing = (
        len({word.text[:2] == "--" for word in entry.names}) > 1 or len(entry.names) == 1 or bool(entry.default)
    )
    command = command_above(project, entry.passage)
    yield DocClaim(
        "default",
        name,
        *last.span(group),
        last[group],
        command,
        tuple(aliases),
        sure=is_plain and is_its_own and is_one_thing,
    )
