"""Whether a value in the docs is a value in the code."""

from __future__ import annotations

import re

from truth_git.evidence.literals import amounts_in, is_literal, switch_in, unquoted
from truth_git.text.numerals import Numeral, numerals_in
from truth_git.text.spelling import fold

_NOTHING = frozenset(("", "none", "null", "nil", "undefined", "[]", "{}", "()"))
#: Code uses these too for "not set", and works the real default out later.
_STAND_INS = frozenset(("0", "-1", "auto", "default"))


def is_unset(written: str | None) -> bool:
    return unquoted(written or "").lower() in _NOTHING | _STAND_INS


def agrees(said: str, written: str, name: str) -> bool | None:
    """None if the code's value is computed, stands for "not set", or is of another sort."""
    ours, theirs = (unquoted(each).replace("localhost", "127.0.0.1") for each in (unquoted(said), written))
    if fold(ours) == fold(theirs) and ours.startswith("-") == theirs.startswith("-"):
        return True
    if is_unset(written):
        is_zero = theirs == "0" and (switch_in(ours) is False or bool(re.fullmatch(r"0(?:\.0|[a-z]+)", ours)))
        return is_zero or _NOTHING.issuperset((ours.lower(), theirs.lower())) or None
    if theirs[0] in "[(" and not re.search(r"\d ?[*<]", theirs):
        return re.findall(r"[\w*.]+", ours) == re.findall(r"[\w*.]+", theirs) or None
    if switch_in(ours) is not None and switch_in(theirs) is not None and not (ours.isdigit() and theirs.isdigit()):
        # Beside `--no-cache`, "on" may be said of the cache.
        is_negative = re.match(r"(?i)-*(?:no|disable|skip)[-_]", name) and ours.lower() not in ("true", "false")
        return None if is_negative else switch_in(ours) == switch_in(theirs)
    if numerals := [each for each in numerals_in(ours, years=True) if each[:2] == (0, len(ours))]:
        return _same_amount(numerals[0], re.sub(r"^time\.", "1 * time.", theirs), name)
    if not re.fullmatch(r"""(["'`])[^"'`{}$%]*\1""", written.strip()):
        return fold(re.split(r"\.|::", theirs)[-1]) == fold(ours) or None
    return None if ours and _may_describe(ours, theirs) else False


def _may_describe(said: str, text: str) -> bool:
    """Whether the docs may be telling of this string in other words: by a pattern, another name, a longer path."""
    is_pattern = re.search(r"[\s$<>{}~*]|\.\.\.", said) or not re.search(r"\w", text)
    is_name = re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", said) or (re.fullmatch(r"[a-z_]+\.[a-z_]+", said) and "." not in text)
    ours, theirs = (f"/{each.strip('./')}/" for each in (said, text))
    return (
        bool(is_pattern or is_name) or is_unset(said) or switch_in(said) is not None or ours in theirs or theirs in ours
    )


def _same_amount(said: Numeral, code: str, name: str) -> bool | None:
    amounts, value, unit = amounts_in(code, name), said.value, said.unit if said.dimension else None
    if len(amounts) != 1 or not is_literal(code) or (switch_in(code) is not None and not code.isdigit()):
        return None
    amount = amounts[0]._replace(value=-amounts[0].value) if code.startswith("-") else amounts[0]
    if amount.equals(value, unit):
        return True
    # "64K" may be 65,536.
    if said.magnitude != 1:
        return None
    is_next = abs(amount.value - value) <= max(1, 0.03 * value)
    shows_unit = amount.unit and unit and amount.unit.dimension == unit.dimension
    return None if amount.may_be(value, unit) and not (is_next or shows_unit) else False
