"""Lines that do the opposite of what the diff does to them.

Code takes a thing away at run time by gaining a line that names it, and offers one by losing a line that held it back.
"""

from __future__ import annotations

import re

from truth_git.evidence.files import Line

_TAKES_AWAY = (
    r"remov|unlink|unset|delete|\bdel|\bpop\b|drop|strip|skip|filter|exclu|ignor|deny|block(?!er)|clear|disable|"
    r"deprecat|legacy|\bnot in\b|!=(?! nil| null| None)|\bno[-_ ]|undef|obsolete|\brm\b|(?-i:: ?none\b)|"
    r"\.(?:sub|g?sub!?|replace(?:All)?)\(|\bsed\b|omit|redact|, \.\.\.\w+ ?\}"
)
_HOLDS_BACK = (
    r"skip|ignor|exclu|deny|block(?!er)|disable|unsupported|not (?:supported|implemented)|xfail|\bno[-_A-Z]|throw"
)
#: In lines.
_REACH = 2


def undoes(line: Line, name: str) -> bool:
    """Whether the line or those around it read so, apart from the name itself."""
    hunk = line.file.hunks[line.hunk]
    lines = hunk.added if line.side == "new" else hunk.removed
    at = line.number - lines[0].number
    text = "\n".join(each.code[:200] for each in lines[max(0, at - _REACH) : at + _REACH + 1]).replace(name, "")
    return "ignore" in line.file.path or bool(re.search(_TAKES_AWAY if line.side == "new" else _HOLDS_BACK, text, re.I))
