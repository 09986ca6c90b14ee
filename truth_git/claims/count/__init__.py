"""Claims about how many files, lines, call sites and definitions change."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module

from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.counts import counts_in, entries_after
from truth_git.message.reader import Message

#: The nouns that each module of this package counts.
_NOUNS = {
    "files": "file snapshot module",
    "lines": "line insertion deletion",
    "sites": "site occurrence place call usage instance reference comment method function helper class route endpoint",
}
_MODULES = {noun: module for module, nouns in _NOUNS.items() for noun in nouns.split()}
_MOST_LISTED = 20


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        for count in counts_in(clause):
            entries = [] if count.quantity.rough else entries_after(count, message.clauses)
            if 1 < len(entries) <= _MOST_LISTED:
                from truth_git.claims.count.listed import judge_listed

                yield judge_listed(Claim(message, clause, count.span), count, entries, facts.change)
        for count in counts_in(clause, tuple(_MODULES)):
            if not count.quantity.rough:
                counter = import_module(f"{__name__}.{_MODULES[count.noun]}")
                yield counter.judge_count(Claim(message, clause, count.span), count, facts.change)
