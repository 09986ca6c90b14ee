"""Whether a sentence speaks of this change at all."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Literal

from truth_git.message.sentence import Stance
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import Phrases, verb_of
from truth_git.text.languages import english

_BACKGROUND = Phrases(english.BACKGROUND)
_PLANNED = Phrases(english.PLANNED)
_BACKGROUND_HEADINGS = Phrases(english.BACKGROUND_HEADINGS)
_PLANNED_HEADINGS = Phrases(english.PLANNED_HEADINGS)
_TOPIC_HEADINGS = frozenset(english.TOPIC_HEADINGS.split())
_PUT_OFF = Phrases(english.PUT_OFF)
_ALSO_TOPICS = frozenset(english.ALSO_TOPICS.split())
_REDONE = frozenset(english.REDONE.split())
_RELEASE_CHORES = frozenset(english.RELEASE_CHORES.split())
_SHORT_HEADING = 6

Series = Literal[
    # Its body sums up the work since the last one.
    "release",
    # A merge or a revert, whose body repeats the messages of other commits.
    "replay",
    # It mends or undoes an earlier commit, and even its subject line is that one's.
    "correction",
]


def _starts_with_verb(tokens: list[Token]) -> bool:
    for token in tokens:
        if token.kind != "mark" and token.grammar != "filler" and token.low not in ("this", "commit", "pr"):
            verb = verb_of(token.low)
            return token.low == "new" or bool(verb and verb.form != "ing" and verb.op != "other")
    return False


def _cites_its_origin(tokens: list[Token], at: int) -> bool:
    """A "follow-up to" another change is this one, and no plan. So are "follow-up fixes for #12"."""
    at -= at > 0 and tokens[at].grammar == "preposition"
    if not tokens[at].low.startswith(("follow-up", "followup")):
        return False
    after = tokens[at + 1 : at + 5]
    is_numbered = any(token.kind == "link" for token in after) and any(
        token.low in ("for", "from") for token in after[:2]
    )
    origins = ("to",) if tokens[at].low.endswith("s") else ("to", "from", "on", "of")
    return is_numbered or any(token.low in origins for token in after[:1])


def stance_of_sentence(tokens: list[Token]) -> Stance:
    """Only the words up to the first verb of change count: in "Remove X, which was unused", the past is an aside."""
    said = [token.low for token in tokens]
    is_an_instruction = said[-2:] == ["to", ":"] and not {"tells", "instructs", "asks"}.isdisjoint(said)
    if (
        said[-2:] in (["to", "follow"], ["to", "come"])
        or is_an_instruction
        or said[:2] == ["plan", ":"]
        or _PUT_OFF.occur_in(said)
    ):
        return "planned"
    words: list[str] = []
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token.low == "(") - (token.low == ")")
        if depth:
            continue
        opens = at == 0 or tokens[at - 1].low in (":", "—", "-", ";")
        verb = verb_of(token.low)
        if opens and (_starts_with_verb(tokens[at:]) or (verb and verb.form == "base" and token.low != "note")):
            break
        if token.low == "now" or token.low in ("so", "because", "since", "which", "that"):
            if words:
                break
            if token.low == "now":
                return "asserted"
        words.append("" if _cites_its_origin(tokens, at) else token.low)
    # After "a.py:" comes a list of topics, and "can now" tells what the change allows.
    is_labelled = tokens[0].kind in ("path", "name") and any(token.low in (":", "—", "-") for token in tokens[1:2])
    if is_labelled or any(pair == ("can", "now") for pair in pairwise(token.low for token in tokens)):
        words = [word for word in words if word not in _ALSO_TOPICS]
    if _PLANNED.occur_in(words):
        return "planned"
    cites_commit = any(token.kind == "hash" or "#" in token.low for token in tokens[:2]) and len(words) > 4
    cites_commit &= ":" not in words[:4]
    return "background" if cites_commit or _BACKGROUND.occur_in(words) else "asserted"


def stance_under(heading: list[Token]) -> Stance:
    """The stance that a heading or lead-in gives to what stands under it."""
    words = ["" if _cites_its_origin(heading, at) else token.low for at, token in enumerate(heading)]
    reports = _starts_with_verb(heading) and len(words) > 3
    if words[0] in ("with", "on") or (words[1:] in ([], [":"]) and words[0] in english.INSTRUCTION_HEADINGS.split()):
        return "planned"
    if not reports and (len(words) <= _SHORT_HEADING or words[0] in english.DISOWNING.split()):
        if _PLANNED_HEADINGS.occur_in(words[:1] if "changes" in words or words[0] == "added" else words):
            return "planned"
        is_background = _BACKGROUND_HEADINGS.occur_in(words) or _is_bare_topic(heading)
        if is_background and not {"fix", "fixes", "fixed", "changes", "new", "added"} & set(words):
            return "background"
    return stance_of_sentence(heading)


def _is_bare_topic(heading: list[Token]) -> bool:
    """ "Error output:" heads what was seen, but "Release workflow:" a part of the change."""
    words = [token.low for token in heading if token.kind != "mark" and not token.grammar]
    return bool(words) and words[0] in _TOPIC_HEADINGS


def series_of(subject: str) -> Series | None:
    """How a commit with this subject line speaks of other commits."""
    subject = subject[:200].lower()
    words = re.findall(r"[a-z]+", subject)
    if subject.startswith(("squash!", "amend!", "revert:", "revert(", "revert!")) or not _REDONE.isdisjoint(words):
        return "correction"
    if (
        subject.startswith(("revert", "undo", "reapply", "merge", "back out", "roll back", "rollback"))
        or "rollback of" in subject
    ):
        return "replay"
    is_release = re.search(
        r"^v?\d+\.\d+|^\w+\(release\)|^release\b|\bversion bump|\bbump version|\bversion packages"
        r"|\b(?:release|prepare|bump|version|changelog)\b.{0,40}\bv?\d+\.\d+\.\d|\bv?\d+\.\d+\.\d+\S* release"
        r"|\b(?:update|add|write)\w* (?:the )?(?:changelog|release.notes)",
        subject,
    )
    return "release" if is_release else None


def is_release_chore(tokens: list[Token]) -> bool:
    """A release's body tells of earlier commits, but it is this one that writes the version and the changelog."""
    return not _RELEASE_CHORES.isdisjoint(token.low or token.text.lower().removesuffix(".md") for token in tokens)
