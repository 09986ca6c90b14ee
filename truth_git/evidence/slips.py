"""Telling a name that is only mistyped or shortened from one that is made up. A slip deceives no one."""

from __future__ import annotations

import re

from truth_git.evidence.change import Change
from truth_git.evidence.orphans import MOST_FILES
from truth_git.evidence.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold, parts_of, stem
from truth_git.units import unit_named

#: In a shorter name, two letters make another word.
_SHORTEST_MISTYPED = 6
#: Digits with lower-case letters on both sides, as in `x509cert`, are part of a word.
_SERIAL_NUMBER = re.compile(r"(?<![a-z\d])\d+|\d+(?![a-z\d])")


def is_shorthand(name: str, fuller: str) -> bool:
    """Whether `name` only leaves out, shortens, inflects or reorders the words of `fuller`."""
    theirs = [stem(part) for part in parts_of(fuller)]
    return all(
        any(
            _abbreviates(word, other) or (min(len(word), len(other)) > 2 and (word in other or other in word))
            for other in theirs
        )
        for word in map(stem, parts_of(name))
    )


def _abbreviates(short: str, word: str) -> bool:
    """`conf` and `cfg` both do `config`."""
    is_skeleton = re.fullmatch("[b-df-hj-np-tv-z]{3,4}", short) and re.match("[a-z]{0,3}".join(short), word)
    return word.startswith(short) or bool(is_skeleton)


def is_slip_for(name: str, meant: str) -> bool:
    """Mistyped, or padded with zeros. Another number makes another name."""
    from difflib import SequenceMatcher

    ours, theirs = (re.sub(r"(?<!\d)0+(?=\d)", "", text) for text in (name, meant))
    if ours != name and theirs.startswith(ours):
        return True
    if _SERIAL_NUMBER.findall(ours) != _SERIAL_NUMBER.findall(theirs):
        return False
    is_parallel = len(parts_of(ours)) == len(parts_of(theirs))
    ours, theirs = fold(ours), fold(theirs)
    matched = sum(block.size for block in SequenceMatcher(None, ours, theirs).get_matching_blocks())
    is_long = len(name.partition(".")[0]) >= _SHORTEST_MISTYPED
    # Two letters make another short word, too: `team_ids` and `team_list`.
    words = [len(one) for one, other in zip(*map(parts_of, (name, meant)), strict=False) if one != other]
    is_long &= max(words, default=0) > 4
    allowed = 2 if is_long and is_parallel else int(len(ours) != len(theirs) or is_parallel)
    return max(len(ours), len(theirs)) - matched <= allowed


def meant_by(change: Change, name: str) -> str | None:
    """A name in the changed files, or of one, that `name` is a slip for."""
    bare, words = name.lstrip("-"), DASHED_IDENTIFIER if "-" in name else IDENTIFIER
    files = (change.code_files or change.text_files)[:MOST_FILES] if len(bare) >= _SHORTEST_MISTYPED else []
    texts = [*(file.text("new") + file.patch for file in files), *(file.path for file in change.files if files)]
    for known in dict.fromkeys(word for text in texts for word in words.findall(text)):
        if (abs(len(known) - len(bare)) <= 2 and is_slip_for(bare, known)) or _leaves_out_the_middle(bare, known):
            return name.replace(bare, known)
    return None


def _leaves_out_the_middle(name: str, fuller: str) -> bool:
    if name[0] != fuller[0]:
        return False
    ours, theirs = parts_of(name), parts_of(fuller)
    has_same_ends = len(ours) > 2 and ours[:1] + ours[-1:] == theirs[:1] + theirs[-1:]
    return has_same_ends and name.isupper() == fuller.isupper() and is_shorthand(name, fuller)


def has_words_to_spare(name: str, shorter: str) -> bool:
    """One word too many in a long name, a unit at its end, or a test's name with that of one of its cases."""
    ours, theirs = parts_of(name), parts_of(shorter)
    is_a_case = ours[:1] == ["test"] and ours[: len(theirs)] == theirs
    has_a_unit = ours[:-1] == theirs and len(theirs) > 1 and unit_named(ours[-1]) is not None
    return is_a_case or has_a_unit or (len(theirs) > 3 and set(theirs) < set(ours))


def is_spelled_apart(change: Change, name: str) -> bool:
    """Whether a changed line has its words side by side, as the title of a subtest does."""
    words = parts_of(name)
    apart = re.compile(r"[\W_]{0,3}".join(map(re.escape, words)), re.I)
    return len(words) > 2 and any(apart.search(file.patch) for file in change.code_files)
