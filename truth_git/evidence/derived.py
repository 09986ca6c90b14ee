"""Names that a change brings about without writing them: a framework builds them, or a library has them."""

from __future__ import annotations

import re

from truth_git.evidence.change import Change
from truth_git.text.spelling import fold, parts_of, stem

#: What frameworks put around a name that the code does write: `getEmail`, `useCartQuery`, `owner_id`.
_AFFIXES = frozenset("get set is has use on new with id ids at query mutation builder path url".split())
_IMPORT = r"""\n\+(?:\s*(?:import |from \S+ import |use \w|using \w|#include|require )|.*\brequire\(["'])"""


def may_be_derived(change: Change, name: str) -> bool:
    """Whether one changed line of code has all of its words, or a template for it: f"gh_{verb}", `${site}_KEY`."""
    words = [stem(part) for part in parts_of(name) if part not in _AFFIXES]
    lines = change.lines_holding(max(words, key=len), change.code_files) if words else []
    if len(parts_of(name)) > 1 and any(all(word in fold(line.code) for word in words) for line in lines):
        return True
    first, *_, last = name.split("_") if "_" in name else (name, name)
    gaps = (f"{first}_{{", f"{first}_${{", f'"{first}_"', f"}}_{last}", f'"_{last}"')
    return any(gap in file.patch for file in change.code_files for gap in gaps)


def has_most_words_of(change: Change, name: str) -> bool:
    """Whether the changed lines and paths have more than half of its words."""
    words = [stem(part) for part in parts_of(name) if len(part) > 2 and part != "xxx"]
    return 2 * sum(map(change.has_word, words)) > len(words)


def brings_in_a_library(change: Change) -> bool:
    """Whether it lists a new dependency, or imports something in a file that was there before."""
    imports = (re.search(_IMPORT, file.patch) for file in change.code_files if file.old_path)
    return any(imports) or any(len(file.added) > len(file.removed) for file in change.manifests)
