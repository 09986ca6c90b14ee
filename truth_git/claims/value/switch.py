"""A feature that is said, in plain words, to be turned on or off: "enable the build cache"."""

from __future__ import annotations

import re

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_source
from truth_git.evidence.spelling import parts_of, stem, stems_of
from truth_git.message.statement import Clause

_SWITCH = re.compile(r"""([\w.-]+)["']? ?[:=,] ?["']?(true|false)\b""", re.I)
_NEGATIONS = frozenset("no not disable disabled skip without off ignore hide deny exclude".split())
_FILLERS = frozenset("enable enabled use with allow is".split())


def judge_switch(claim: Claim, clause: Clause, change: Change) -> Finding | None:
    """Every word of a key must stand in the sentence, and every such key go the wrong way."""
    said = {each for token in clause.tokens if token is not clause.word for each in stems_of(token.text)}
    found = []
    for line in (line for file in change.code_files for line in file.added if change.is_small):
        for key, value in _SWITCH.findall(line.code[:300]):
            parts = parts_of(key)
            words = {stem(part) for part in parts if part not in _NEGATIONS | _FILLERS}
            if words & said and len(words - said) <= (len(words) > 1 and key.isupper()):
                found.append((line, key, value, (value.lower() == "true") == _NEGATIONS.isdisjoint(parts)))
    if not found or len({is_on for *_, is_on in found}) > 1:
        return None
    line, key, value, is_on = found[0]
    if is_on == (clause.op == "enable"):
        return claim.supported("value-set", f"{key} is {value}", line.cite())
    # A new feature is "enabled" by offering a switch for it, which starts off.
    removed = [pair for each in line.file.hunks[line.hunk].removed for pair in _SWITCH.findall(each.code[:300])]
    is_turned = any(old_key == key and old.lower() != value.lower() for old_key, old in removed)
    # A variable that other lines set too is off only on one path through the code.
    is_turned &= len(re.findall(rf"{re.escape(key)}[\"']? ?[:=](?!=)", line.file.text("new"))) <= len(found)
    is_new = clause.op == "enable" and not is_turned and is_source(line.file.path)
    return None if is_new else claim.against(proof_if(is_turned), "value-reversed", f"{key} is {value}", line.cite())
