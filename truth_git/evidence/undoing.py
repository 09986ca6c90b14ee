"""Lines that do the opposite of what the diff does to them.

Code takes a thing away at run time by gaining a line that names it, and offers one by losing a line that held it back.
"""

from __future__ import annotations

import re

from truth_git.evidence.files import Line
from truth_git.evidence.paths import is_source
from truth_git.evidence.spelling import parts_of

_TAKES_AWAY = (
    r"remov|unlink|unset|delete|\bdel|\bpop\b|drop|strip|skip|filter|exclu|ignor|deny|block(?!er)|clear|disable|"
    r"deprecat|legacy|\bnot in\b|!=(?! nil| null| None)|\bno[-_ ]|undef|obsolete|\brm\b|(?-i:: ?none\b)|"
    r"\.(?:sub|g?sub!?|replace(?:All)?)\(|\bsed\b|omit|redact|, \.\.\.\w+ ?\}"
)
_HOLDS_BACK = (
    r"skip|ignor|exclu|deny|block(?!er)|disable|unsupported|not (?:supported|implemented)|xfail|\bno[-_A-Z]|throw"
)
#: In lines, and in characters on either side of a name.
_REACH = 3
_REACH_IN_LINE = 45


def undoes(line: Line, *names: str) -> bool:
    """Whether the line reads so, apart from these names in any spelling."""
    text = line.text
    for name in names:
        words = parts_of(name.rpartition(".")[2] or name)
        pieces = re.split("[-_]?".join(map(re.escape, words)), text, flags=re.I) if words else []
        if len(pieces) > 1:
            text = " ".join((pieces[0][-_REACH_IN_LINE:], *pieces[1:-1], pieces[-1][:_REACH_IN_LINE]))
        # One flag of a command line does nothing to the next.
        if name.startswith("--") and name in line.text:
            text = re.sub(r"(?<= )--[\w-]+", "", text)
    return bool(re.search(_TAKES_AWAY if line.side == "new" else _HOLDS_BACK, text, re.I))


def undoes_near(line: Line, *names: str) -> bool:
    hunk = line.file.hunks[line.hunk]
    lines = hunk.added if line.side == "new" else hunk.removed
    at = line.number - lines[0].number
    # A flag that opens its line is being declared, whatever it is for.
    reach = 0 if re.match(r"""\s*["']?--[\w-]+(?:["'],$|["']? ?(?:\)|=>))""", line.code) else _REACH
    near = lines[max(0, at - reach) : at + reach + 1]
    return "ignore" in line.file.path or any(undoes(each, *names) for each in near)


def may_take_away(line: Line, name: str) -> bool:
    """A program has endless ways to leave a thing out, and each names it. A plain use of it is none of them."""
    word = re.escape(name)
    is_plain_use = re.search(
        rf"^\s*(?:import|from|use|require|#\s*include)\b|^\s*[@#\[]|{word}\w*!?\(|^\s*[\w.]*{word}\w*\W*$"
        rf"|{word}\w*[\"']?\]?(?::| :?= ?|=)(?!=)",
        line.code,
        re.I,
    )
    # A flag on a command line is passed, since a filter would quote it alone.
    is_passed = name.startswith("--") and re.search(rf"\w {word}(?![\w-])", line.code)
    return is_source(line.file.path) and not (is_plain_use or is_passed)
