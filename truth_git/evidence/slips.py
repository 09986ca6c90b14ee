"""Telling a name that is only mistyped or shortened from one that is made up. A slip deceives no one."""

from __future__ import annotations

import re

from truth_git.text.spelling import fold, parts_of, stem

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
