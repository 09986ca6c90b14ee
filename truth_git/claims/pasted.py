"""A pasted diff or diffstat, held to the real one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.tokens import Token, span_over
from truth_git.report import Evidence, Verdict

_DIFF = r"(?m)^ *(?:(?:```|~~~)(?:(?:diff|patch) *\r?\n|\w* *\r?\n(?=diff --git |--- |@@ ))|(?=diff --git ))"
_DIFF_END = r"(?m)^ *(?:```|~~~)|\n\r?\n(?![-+@ ]|diff )"
_DIFFSTAT_ROW = r"(?m)^ *(?:\.\.\./)?([^\s|]+) +\| +(\d{1,9}) [-+]+[ \r]*$"
#: Diffs are also pasted as proposals, as ways to reproduce a fault, and to show how some output changes.
_MADE = (
    r"(?i)\b(?:i|i've|i have)(?: just| also)? (?:made|applied|changed|edited|updated|fixed|replaced|added|removed)\b"
    r"|^(?:applied|made) (?:this|these|the following) \w+\W*$|^(?:changes?|edits?|diff|patch) (?:made|applied)\W*$"
)
_OF_SOMETHING_ELSE = (
    r"(?i)\b(?:output|result\w*|tempor\w+|local\w*|reproduc\w+|test(?:ed)? (?:it|with)"
    r"|if|earlier|like|no|would|could)\b"
)
_MOST_BLOCKS, _MOST_LINES = 20, 200


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    text = message.text
    if message.series or message.is_squash or message.genre in ("note", "document"):
        return
    for opening in islice(re.finditer(_DIFF, text), _MOST_BLOCKS):
        if lead := _lead_in(message, opening.start()):
            yield _judge_diff(lead, re.split(_DIFF_END, text[opening.end() :], maxsplit=1)[0], facts.change)
    if rows := list(islice(re.finditer(_DIFFSTAT_ROW, text), _MOST_LINES)):
        yield from _judge_diffstat(rows, facts.change, is_claimed=bool(_lead_in(message, rows[0].start())))


def _lead_in(message: Message, start: int) -> list[Token] | None:
    """The sentence right above, if it says that what follows was done."""
    sentence, tokens = next((each for each in reversed(message.passages) if each[0].end <= start), (None, None))
    if not sentence or sentence.stance == "planned" or len(message.text[sentence.end : start].split()) > 1:
        return None
    words = " ".join(token.text for token in tokens or () if token.kind == "word")
    return tokens if re.search(_MADE, words) and not re.search(_OF_SOMETHING_ELSE, words) else None


def _squeezed(code: str) -> str:
    """A formatter may have wrapped it or changed its quotes since."""
    return "".join(code.split()).replace("'", '"')


def _shown(block: str) -> dict[tuple[str, str], str]:
    """Each changed line by its sign and squeezed code, without remarks and lines that are cut short."""
    rows = (row.strip() for row in block.split("\n") if "..." not in row and "…" not in row)
    changed = (row for row in rows if row.startswith(("+", "-")) and not row.startswith(("+++", "---")))
    lines = ((row[0], re.split(r" (?:#|//|<-|←) ", row[1:])[0].strip(" ,;")) for row in islice(changed, _MOST_LINES))
    shown = {(sign, _squeezed(code)): code for sign, code in lines if len(code) > 3}
    # A line that is shown as both removed and added need not have changed.
    return {key: code for key, code in shown.items() if not {("+", key[1]), ("-", key[1])} <= shown.keys()}


def _judge_diff(lead: list[Token], block: str, change: Change) -> Finding | None:
    if not (shown := _shown(block)) or change.unreadable:
        return None
    span, searched = span_over(*lead), (Evidence(search=f"the lines of the {len(change.files)} changed files"),)
    real = {
        "+": _squeezed("".join(line.text for file in change.files for line in file.added)),
        "-": _squeezed("".join(line.text for file in change.files for line in file.removed)),
    }
    missing = [(sign, code) for (sign, bare), code in shown.items() if bare not in real[sign]]
    if not missing:
        return Finding(*span, "pasted-fits", "supported", "the change has the lines shown", searched)
    named = [*(each.text for each in lead if each.kind == "path"), *re.findall(r"(?m)^ *\+\+\+ b/(\S+)", block)]
    is_untouched = not change.files or (named and not any(Place(change, path).changed for path in named))
    verdict: Verdict = "contradicted" if is_untouched and len(missing) == len(shown) else "doubted"
    sign, code = missing[0]
    reason = f"the change does not {'add' if sign == '+' else 'remove'} the line shown: {code[:80]}"
    return Finding(*span, "pasted-unchanged", verdict, reason, searched)


def _judge_diffstat(rows: list[re.Match[str]], change: Change, *, is_claimed: bool) -> Iterator[Finding]:
    places = [Place(change, row[1]) for row in rows]
    # One that shares few files with the change is of something else, unless its lead-in says otherwise.
    if not is_claimed and 2 * sum(bool(place.changed) for place in places) < len(rows):
        return
    for row, place in zip(rows, places, strict=True):
        span, files = (row.start(1), row.end(2)), place.changed
        if not files and place.is_file:
            verdict: Verdict = "contradicted" if is_claimed else "doubted"
            yield Finding(*span, "pasted-unchanged", verdict, f"{place.path} does not change", (place.cite_absence(),))
        elif len(files) == 1 and files[0].patch and files[0].status != "moved":
            size = len(files[0].added) + len(files[0].removed)
            reason, evidence = f"{size} lines of {place.path} change", (files[0].cite(),)
            if size == int(row[2]):
                yield Finding(*span, "pasted-fits", "supported", reason, evidence)
            # Git's other ways to make a diff count a little differently.
            elif abs(size - int(row[2])) > size / 10:
                yield Finding(*span, "pasted-differs", "doubted", reason, evidence)
