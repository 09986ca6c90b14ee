"""Names that a change brings about without writing them: a framework builds them, or a library has them."""

from __future__ import annotations

import re

from truth_git.evidence.change import Change
from truth_git.evidence.paths import PICTURE_SUFFIXES
from truth_git.evidence.spelling import DASHED_IDENTIFIER, IDENTIFIER, fold, parts_of

#: What frameworks put around a name that the code does write: `getEmail`, `useCartQuery`, `owner_id`, `bg-brand`.
_BEFORE = frozenset("get set is has use on flags tf var bg text animate rounded eslint plugin new edit admin".split())
_AFTER = frozenset("id ids at query mutation builder command attribute path url total key reducer".split())
_IMPORT = re.compile(r"""\s*(?:import |from \S+ import |use \w|using \w|#include|require )|.*\brequire\(["']""")
_SENTENCE = re.compile(r"(?:\b[A-Za-z][a-z]*,? ){4,}\w+")
_MOST_LINES = 3000


def may_be_derived(change: Change, name: str) -> bool:
    parts = parts_of(name)
    if name.startswith("-"):
        return False
    # One call of a migration's helper makes `created_at` and `updated_at`.
    if name.islower() and parts[-1] in _AFTER and any("migrat" in file.path.lower() for file in change.code_files):
        return True
    if len(parts) > 1 and any(_fits_a_template(name, file.text("new")) for file in change.code_files[:20]):
        return True
    # tox writes py312 as py{311,312}.
    if (numbered := re.fullmatch(r"([a-z]+)\d+", name)) and change.lines_holding(numbered[1] + "{"):
        return True
    added = [line for file in change.code_files for line in file.added if line.code][:_MOST_LINES]
    lines = [_SENTENCE.sub("", line.code[:300]) for line in added]
    return any(_is_built_from(parts, line, is_variable=name.isupper()) for line in lines if _shares_a_word(parts, line))


def _fits_a_template(name: str, source: str) -> bool:
    """Whether a string has its first word before a gap, or its last ones after one: f"gh_{verb}", `${site}_API_KEY`."""
    first, last = (re.escape(name.split("_")[at]) for at in (0, -1))
    rest = re.escape(name.partition("_")[2])
    template = rf"""["'`]{first}_(?:\$?\{{|["'] ?\+)|\}}_(?:{rest}|{last})["'`]"""
    return "_" in name and bool(re.search(template, source))


def _shares_a_word(parts: list[str], line: str) -> bool:
    lowered = line.lower()
    return any(part in lowered for part in parts)


def _is_built_from(parts: list[str], line: str, *, is_variable: bool) -> bool:
    """Whether whole words of the line, with the usual affixes around them, make up the name."""
    words = {fold(word) for pattern in (IDENTIFIER, DASHED_IDENTIFIER) for word in pattern.findall(line)}
    # The prefix of a variable of the environment is set once, far from its key.
    starts = [at for at in range(len(parts)) if _BEFORE.issuperset(parts[:at]) or (is_variable and at == 1)]
    ends = [at for at in range(1, len(parts) + 1) if _AFTER.issuperset(parts[at:])]
    reached = set(starts)
    for end in range(1, len(parts) + 1):
        if any("".join(parts[start:end]) in words for start in reached if start < end):
            if end in ends:
                return True
            reached.add(end)
    return False


def brings_in_a_library(change: Change) -> bool:
    """Whether it lists a new dependency, or imports something in a file that was there before."""
    imports = (_IMPORT.match(line.text) for file in change.code_files if file.old_path for line in file.added)
    return any(imports) or any(
        len(file.added) > len(file.removed) and file.suffix != "yml" for file in change.manifests
    )


def may_be_in_data(change: Change, name: str) -> bool:
    """A table that changes may have it on a row, and a database or a model anywhere."""
    data = [file for file in change.files if file.is_data or (file.entry.patch is None and not file.is_prose)]
    is_opaque = any(file.entry.patch is None and file.suffix not in PICTURE_SUFFIXES for file in data)
    return is_opaque or any(fold(name) in file.folded_patch for file in data if file.suffix != "jsonl")
