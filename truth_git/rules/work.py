"""Work that is told in plain words: "add a retry loop", "drop the legacy banner"."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line, Side
from truth_git.evidence.paths import is_changelog
from truth_git.message.reader import Message
from truth_git.message.statement import Claim
from truth_git.message.tokens import Token, span_over
from truth_git.message.vocabulary import noun_of, verb_of
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch
from truth_git.text.spelling import parts_of, stem

_SHORTEST_WORD = 3


def claims(message: Message) -> Iterator[Claim[list[str]]]:
    for clause in message.clauses:
        phrase = clause.object_phrase
        is_a_link = clause.word and message.text[clause.word.start - 1 : clause.word.start] == "["
        if clause.word and phrase and clause.is_main and clause.op not in ("keep", "revert") and not is_a_link:
            form = clause.op if clause.op in ("add", "remove") else ""
            yield Claim(clause, tuple(phrase), form, _stems(phrase), span_over(clause.word, *phrase))
        elif clause.op == "now" and clause.is_main and "longer" in clause.words[1:-1]:
            at = clause.words.index("longer", 1)
            rest = clause.tokens[at + 1 :]
            yield Claim(clause, tuple(rest), "stop", _stems(rest), span_over(clause.tokens[at - 1], *rest))


def _stems(tokens: list[Token]) -> list[str]:
    words = (each.text for each in tokens if each.kind != "link" and not each.grammar and not noun_of(each.low))
    return [*dict.fromkeys(stem(part) for word in words for part in parts_of(word) if len(part) >= _SHORTEST_WORD)]


def compare(claim: Claim[list[str]], message: Message, change: Change) -> Candidate | None:
    if not change.files and claim.detail:
        # An agent may work where git does not see. Its hooks know what it ran, and judge that.
        found = mismatch("absent", "change-empty", "nothing changes", Evidence(search="the changed files"))
        is_a_change = claim.clause.op not in ("other", "bring")
        is_work = message.is_merged or message.genre == "pull-request" or message.type in ("feat", "fix")
        # "Refresh the cache" is as often a job to start as an edit.
        on_purpose = not is_work and claim.clause.op in ("edit", "other", "bring")
        return None if message.genre == "reply" else found.with_signs(exact=is_a_change, on_purpose=on_purpose)
    if not change.is_small:
        return None
    said = _stems([each for each in claim.clause.passage if not verb_of(each.low) or each in claim.tokens])
    if len(said) > 1 and not any(map(change.has_word, said)):
        return _nowhere(said, message, change)
    if claim.form in ("remove", "stop") and _takes_nothing_away(claim.detail, change):
        reason, searched = "the change only adds lines, and few of these words", Evidence(search="the removed lines")
        return mismatch("absent", "work-absent", reason, searched, one_way=True, its_topic=len(claim.detail) > 2)
    if claim.form in ("add", "remove"):
        return _direction(claim.detail, "new" if claim.form == "add" else "old", change)
    return FITS


def _takes_nothing_away(words: list[str], change: Change) -> bool:
    """A new guard or setting can end something too, but then it names it."""
    only_grows = all(file.patch and not file.removed for file in change.files)
    return len(words) > 1 and only_grows and 3 * sum(map(change.has_word, words)) <= len(words)


@lru_cache(maxsize=1)
def _first_stems(message: Message) -> list[str]:
    return _stems([token for _, tokens in message.passages for token in tokens if not verb_of(token.low)])[:80]


def _nowhere(said: list[str], message: Message, change: Change) -> Candidate:
    everything = _first_stems(message)
    share = sum(map(change.has_word, everything)) / max(1, len(everything))
    return mismatch(
        "absent",
        "work-absent",
        "the change has none of the words of this sentence",
        Evidence(search=f"its words in the {len(change.files)} changed files"),
        its_topic=len(said) > 2,
        many_words=len(said) > 4,
        foreign=share < 0.25 and len(everything) > 7,
        whole=share == 0,
        indirect=any(file.holds(word) for word in said for file in change.text_files[:12]),
        small=sum(len(file.added) + len(file.removed) for file in change.files) < 20,
    )


def _lines_with(word: str, change: Change) -> list[Line]:
    """A comment or a changelog that tells of a removal is added, and so speaks for neither side."""
    lines = [line for line in change.lines_holding(word) if not is_changelog(line.file.path)]
    return [line for line in lines if not line.file.is_code or word in line.code.lower()] or lines


def _direction(words: list[str], side: Side, change: Change) -> Candidate:
    held = {word: lines for word in words if (lines := _lines_with(word, change))}
    lines = [line for each in held.values() for line in each]
    same = [line for line in lines if line.side == side]
    if len(same) == len(lines):
        is_gone = side == "old" and lines and len(held) == len(words)
        return holds("change-fits", "lines with these words are only removed", lines[0].cite()) if is_gone else FITS
    if any(2 * sum(line.side == side for line in each) >= len(each) for each in held.values()):
        return FITS
    from truth_git.evidence.undoing import undoes

    line, word = next(line for line in lines if line.side != side), next(iter(held))
    ours, theirs = (sum(len(file.changed(at)) for file in change.text_files) for at in (side, line.side))
    return mismatch(
        "opposite",
        "change-opposite",
        f"lines with these words are {'mostly' if same else 'only'} {'removed' if side == 'new' else 'added'}",
        line.cite(),
        exact=not same,
        whole=len(held) == len(words),
        many_words=len(held) > 1,
        one_way=not ours,
        same_size=ours < theirs / 4,
        undoes=any(undoes(each, word) for each in lines[:10] if each.side != side),
        in_prose=not line.file.is_code,
    )
