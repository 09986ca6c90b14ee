"""A whole message against a whole change: is it about this change at all, and which files does it leave out?"""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.relevance import measures
from truth_git.claims.relevance.overlap import MOST_WORDS, Overlap, Part, Words
from truth_git.claims.relevance.table import score
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Evidence, Notice, listed

#: A larger change holds nearly every word, and would take too long.
MOST_FILES, MOST_BYTES = 60, 400_000
#: How much lower a file may score and still be named beside one that passes the threshold.
_BESIDE = 2.0
#: A file whose words are worth this much is accounted for, whatever it does.
_TOLD = 2.0
#: A shorter message often gives only its purpose, in words that code does not use.
_FEWEST_WORDS = 8
_MOST_CITED, _MOST_RISKS = 20, 8


def judge(message: Message, facts: Facts) -> Iterator[Finding | Notice | None]:
    if message.genre in ("note", "document") or message.series or message.unread:
        return
    change, is_reply = facts.change, message.genre == "reply"
    # With another base it is a merge or may be an amend, and the files are not only this message's.
    if change.pair.other_bases and not is_reply:
        return
    if "files" in message.words and (notice := _unlisted(message, change)):
        yield notice
    # No history of replies is fitted.
    elif not is_reply and can_be_weighed(said := Words(message), change):
        may_be_at_fault = len(said.all) >= _FEWEST_WORDS or len(change.files) > 1
        if may_be_at_fault and (overlap := Overlap(said, change.files)).is_english:
            yield _foreign(overlap, message) or _unmentioned(overlap, message, change)


def can_be_weighed(said: Words, change: Change) -> bool:
    """The message may be about the very lines that cannot be read."""
    size = sum(len(entry.patch or b"") for entry in change.entries)
    is_small = len(change.files) <= MOST_FILES and 0 < size <= MOST_BYTES and 0 < len(said.all) <= MOST_WORDS
    return is_small and not change.unreadable


def _foreign(overlap: Overlap, message: Message) -> Finding | None:
    if len(overlap.said.all) < _FEWEST_WORDS or not message.passages:
        return None
    # The files are read only where the patch alone speaks against the message.
    if score("message", measures.of_message(overlap, set())) <= 0:
        return None
    nearby = overlap.nearby()
    if nearby is None or score("message", measures.of_message(overlap, nearby)) <= 0:
        return None
    first = message.passages[0][0]
    evidence = Evidence(search=f"its words in the {len(overlap.parts)} changed files"), overlap.main[0].file.cite()
    reason, hint = "the change has little of what this message is about", "was it written for another commit?"
    return Finding(first.start, first.end, "message-unrelated", "doubted", reason, evidence, hint)


def _unmentioned(overlap: Overlap, message: Message, change: Change) -> Notice | None:
    unmentioned = (part for part in overlap.other_code if not _is_hinted_at(part, overlap.said))
    scores = {part: score("file", measures.of_file(overlap, part)) for part in unmentioned}
    least = -_BESIDE if any(each > 0 for each in scores.values()) else 0
    risks = _risks(overlap, message, change)
    code = [
        part for part in sorted(scores, key=lambda each: -scores[each]) if scores[part] > least and part not in risks
    ]
    if not (risks or code):
        return None
    names = [f"{part.file.path} ({what})" for part, (what, _) in risks.items()] + [part.file.path for part in code]
    evidence = [*(place for _, place in risks.values()), *(part.file.cite() for part in code[:_MOST_CITED])]
    return Notice("files-unmentioned", f"the message says nothing of {listed(names)}", tuple(evidence))


def _is_hinted_at(part: Part, said: Words) -> bool:
    """By a word of the subject in its name, or by its folder."""
    folder = part.path.rpartition("/")[0]
    is_in_a_named_folder = bool(folder) and f"{folder}/" in (word.strip("`,.:()") for word in said.text.split())
    return is_in_a_named_folder or any(len(word) > 3 and word in part.name for word in said.subject)


def _risks(overlap: Overlap, message: Message, change: Change) -> dict[Part, tuple[str, Evidence]]:
    untold = [
        each for each in overlap.others if each.sort not in overlap.said.sorts and overlap.worth(each.words) < _TOLD
    ]
    if not untold:
        return {}
    from truth_git.claims.relevance.risks import risk_in

    return {part: risk for part in untold[:_MOST_RISKS] if (risk := risk_in(part, overlap, message, change))}


def _unlisted(message: Message, change: Change) -> Notice | None:
    from truth_git.claims.relevance.file_list import unlisted

    left = unlisted(message, change)
    reason = f"the list of changed files leaves out {listed([file.path for file in left])}"
    return Notice("files-unlisted", reason, tuple(file.cite() for file in left[:_MOST_CITED])) if left else None
