"""What an agent may propose, and the checks that a proposal must pass."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from truth_git.audit.selection import is_markup
from truth_git.audit.tree import Tree, words_of
from truth_git.errors import TruthError
from truth_git.evidence.paths import is_data, is_prose
from truth_git.report import Evidence
from truth_git.text.spelling import folded_words

Judgement = Literal["verified", "partial", "false", "unverifiable", "undisclosed"]
Decision = Literal["confirm", "downgrade", "withdraw"]

#: How many lines from where it is cited a quotation may start.
SLACK = 2
_SHORTEST_QUOTE, _LONGEST_QUOTE = 6, 2000
_MOST_CITED = 20
_FEWEST_WORDS = 4
_LARGEST_SEARCHED = 64 * 1024 * 1024


@dataclass
class Quotation:
    """Text copied from a file, with its path from the top of the repository and the line on which it starts."""

    path: str
    line: int
    quote: str


@dataclass
class Absence:
    """A string that no file but the docs holds, in any case or spelling. `under` narrows that to a file or folder."""

    text: str
    under: str = ""


@dataclass
class Proposal:
    verdict: Judgement
    reason: str
    statement: Quotation | None = None
    evidence: Sequence[Quotation] = ()
    absent: Sequence[Absence] = ()
    misled: str = ""
    risks: Sequence[str] = ()


def verify(tree: Tree, docs: Sequence[str], proposal: Proposal) -> tuple[Evidence | None, list[Evidence]]:
    """The statement and the evidence as they really stand, or TruthError with what is wrong."""
    verdict = proposal.verdict
    require_words(proposal.reason, "give the reason")
    if verdict in ("false", "partial"):
        require_words(proposal.misled, f"a {verdict} finding must say in `misled` how a user would be misled")
    statement = locate(tree, proposal.statement) if proposal.statement else None
    if statement and statement.path not in docs:
        raise TruthError(f"the statement must come from an audited page, and {statement.path} is not one")
    if not statement and verdict != "undisclosed" and (verdict in ("false", "partial") or not proposal.risks):
        raise TruthError(f"a {verdict} finding must quote the `statement` of the docs that it judges")
    if len(proposal.evidence) + len(proposal.absent) > _MOST_CITED:
        raise TruthError(f"cite at most {_MOST_CITED} quotations and searches")
    quoted = [locate(tree, quotation) for quotation in proposal.evidence]
    searched = [confirm_absent(tree, absence) for absence in proposal.absent]
    from_code = any(not is_prose(entry.path or "") for entry in quoted)
    if verdict == "undisclosed" and not from_code:
        raise TruthError("an undisclosed finding must quote the code that does it")
    if verdict != "unverifiable" and not (from_code or searched):
        raise TruthError(f"a {verdict} finding needs a quotation from the code, or something `absent` from it")
    return statement, quoted + searched


def require_words(text: str, otherwise: str) -> None:
    if len(text.split()) < _FEWEST_WORDS and len(text.encode(errors="replace")) - len(text) < 16:
        raise TruthError(f"{otherwise}, in a sentence")
    if len(text) > _LONGEST_QUOTE:
        raise TruthError(f"keep each explanation under {_LONGEST_QUOTE} characters")


def locate(tree: Tree, quotation: Quotation) -> Evidence:
    """The quotation at its true line. White space may differ, and nothing else."""
    path, words = _inside(tree, quotation.path), " ".join(quotation.quote.split())
    if not _SHORTEST_QUOTE <= len(words) <= _LONGEST_QUOTE:
        raise TruthError(f"a quotation must have {_SHORTEST_QUOTE} to {_LONGEST_QUOTE} characters")
    if tree.content(path) is None:
        raise TruthError(f"{quotation.path} is not a readable file of the pinned tree")
    lines = tree.lines(path)
    near = range(max(quotation.line - SLACK, 1), min(quotation.line + SLACK, len(lines)) + 1)
    for number in sorted(near, key=lambda number: abs(number - quotation.line)):
        first = " ".join(lines[number - 1].split())
        onward = " ".join(" ".join(lines[number - 1 : number + 200]).split())
        if 0 <= onward.find(words) < len(first):
            return Evidence(path, number, words)
    elsewhere = words in " ".join(tree.text(path).split())
    raise TruthError(
        f"the quotation is not within {SLACK} lines of {path}:{quotation.line}"
        + (", though it is elsewhere in that file" if elsewhere else ", or anywhere in that file")
    )


def confirm_absent(tree: Tree, absence: Absence) -> Evidence:
    under = _inside(tree, absence.under)
    needle = b" ".join(words_of(absence.text))
    if len(needle) < 3 or not absence.text.isascii() or any(mark in absence.text for mark in ("|", ".*", "\\")):
        raise TruthError(f"{absence.text!r} cannot be searched for: give one plain ASCII string, not a pattern")
    scope = [path for path in tree.files if not under or path == under or path.startswith(under + "/")]
    paths = [path for path in scope if path == under or not (is_markup(path) or is_data(path))]
    if not paths:
        raise TruthError(f"there is no code under {absence.under or 'the top'} to search")
    tree.load(paths)
    for path in paths:
        content = _whole(tree, path)
        if needle in b" ".join(folded_words(content).split()):
            rows = enumerate(content.split(b"\n"), 1)
            line = next((f":{number}" for number, row in rows if needle in b" ".join(folded_words(row).split())), "")
            raise TruthError(f"{absence.text!r} is not absent: see {path}{line}")
    return Evidence(search=f"{len(paths):,} files{f' under {under}' if under else ''} for {absence.text}")


def _whole(tree: Tree, path: str) -> bytes:
    """Even an oversized file, since an absence is a claim about all of them."""
    if (content := tree.content(path)) is not None:
        return content
    info = tree.repo.objects.info(tree.files[path])
    if info and info[2] <= _LARGEST_SEARCHED and (found := tree.repo.objects.read(info[0])):
        return found.data
    raise TruthError(f"{path} cannot be read, so nothing is known to be absent from it; narrow the search with `under`")


def _inside(tree: Tree, path: str) -> str:
    resolved = tree.resolve(path)
    if resolved is None:
        raise TruthError(f"{path} leads out of the repository, so it is no evidence; give a path from the top")
    return resolved
