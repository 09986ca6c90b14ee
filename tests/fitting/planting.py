"""Turning a true claim into a false one, in the ways that real messages go wrong."""

import re
from posixpath import basename, dirname

from truth_git.evidence.definitions import declared_name
from truth_git.evidence.paths import is_changelog
from truth_git.text.spelling import parts_of

OPPOSITES = {"add": "remove", "remove": "add"}
VERBS = {"add": ("add", "adds", "added", "adding"), "remove": ("remove", "removes", "removed", "removing")}
FORMS = ("base", "s", "past", "ing")
SWAPS = {"docs": "tests", "doc": "test", "documentation": "test", "tests": "docs", "test": "docs", "comment": "test"}
NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
FIGURES = ("arithmetic", "tests", "count", "version", "value", "literal", "amount")


class Planter:
    """`names` come from the messages of other commits in the same repository."""

    def __init__(self, chance, names):
        self.chance, self.names = chance, names

    def lie(self, compared, text, change):
        """The text with this claim made false, and the span of the edit. None if it cannot be."""
        kind, claim = compared.kind, compared.claim
        ways = (
            [self._flipped] if claim.clause.op in OPPOSITES and claim.form in (*OPPOSITES, "added", "removed") else []
        )
        ways += [self._renumbered] * 3 if kind in FIGURES else []
        ways += [self._swapped] if kind == "rename" or claim.form == "shift" else []
        ways += [self._invented] * 2 if kind in ("symbol", "file", "route", "rename") else []
        ways += [self._untouched] * 2 if kind in ("symbol", "file", "dependency") else []
        ways += [self._rescoped] if kind == "scope" else []
        ways += [self._other_pages] if kind == "pages" else []
        edits = self.chance.choice(ways)(claim, text, change) if ways else None
        if not edits or all(text[start:end] == new for (start, end), new in edits):
            return None
        lie = text
        for (start, end), new in sorted(edits, reverse=True):
            lie = lie[:start] + new + lie[end:]
        start, end = claim.span
        start = min(start, *(span[0] for span, _ in edits))
        return lie, (start, max(end, *(span[1] for span, _ in edits)) + len(lie) - len(text))

    def _flipped(self, claim, text, change):
        clause = claim.clause
        if not clause.word or clause.lemma == "new":
            return None
        verb = VERBS[OPPOSITES[clause.op]][FORMS.index(clause.form)]
        links = [each for each in clause.tokens if each.low == ("to" if clause.op == "add" else "from")][:1]
        edits = [(each.span, "from" if each.low == "to" else "to") for each in links]
        return [(clause.word.span, verb.title() if clause.word.text.istitle() else verb), *edits]

    def _renumbered(self, claim, text, change):
        found = list(
            re.compile(rf"(?i)\d+(?:\.\d+)*|\b(?:true|false|{'|'.join(NUMBERS)})\b").finditer(text, *claim.span)
        )
        if not found:
            return None
        said = found[-1] if self.chance.random() < 0.85 else found[0]
        return [(said.span(), self._another(said[0].lower()))]

    def _another(self, said):
        if said in ("true", "false"):
            return "false" if said == "true" else "true"
        if said in NUMBERS:
            return NUMBERS[(NUMBERS.index(said) + self.chance.choice((1, 2))) % len(NUMBERS)]
        if "." in said:
            parts = said.split(".")
            at = self.chance.randrange(1, len(parts))
            return ".".join((*parts[:at], str(int(parts[at]) + self.chance.choice((1, 1, 2, 3))), *parts[at + 1 :]))
        factor = self.chance.choice((0.5, 0.6, 0.75, 0.85, 1.15, 1.3, 1.5, 2, 2, 3))
        other = round(int(said) * factor)
        return str(other if other != int(said) else other + 2)

    def _swapped(self, claim, text, change):
        shift = next((each for each in claim.clause.shifts if each.old and each.new[0] in claim.tokens), None)
        shift = shift or (claim.detail if hasattr(claim.detail, "topic") else None)
        if not shift:
            return None
        old, new = shift.old[-1].span, shift.new[0].span
        return [(old, text[slice(*new)]), (new, text[slice(*old)])] if old != new else None

    def _invented(self, claim, text, change):
        token = claim.tokens[-1]
        stem = re.split(r"[(=]", text[slice(*token.span)])[0]
        stem = stem.rpartition(".")[0] if token.kind == "path" and "." in basename(stem) else stem
        start = max(stem.rfind(mark) for mark in "/.: ") + 1
        words = list(re.compile(r"[A-Z]{3,}(?![a-z])|[A-Z]?[a-z]{2,}").finditer(stem, start))
        pool = [part for name in self.chance.choices(self.names or ["cache"], k=4) for part in parts_of(name)]
        if not words or len(pool) < 2:
            return None
        chosen = self.chance.sample(words, min(len(words), self.chance.choice((1, 1, 1, 2))))
        edits = []
        for word, new in zip(chosen, self.chance.sample(pool, 2), strict=False):
            new = new.upper() if word[0].isupper() else new.title() if word[0].istitle() else new
            edits.append(((token.start + word.start(), token.start + word.end()), new))
        return edits

    def _untouched(self, claim, text, change):
        token = claim.tokens[0]
        others = self._files_beside(token.text, change) if token.kind == "path" else self._names_beside(token, change)
        others = [each for each in others if each not in text]
        at = text.find(token.text, *token.span)
        return [((at, at + len(token.text)), self.chance.choice(others))] if others and at >= 0 else None

    def _files_beside(self, written, change):
        file = next((file for file in change.files if file.path.endswith(written)), None)
        paths = [each.path for each in change.files] if self.chance.random() < 0.2 else change.tree_paths
        beside = [path for path in paths if file and dirname(path) == dirname(file.path) and path.endswith(file.suffix)]
        return ["/".join(path.split("/")[-1 - written.count("/") :]) for path in beside]

    def _names_beside(self, token, change):
        if token.kind == "word":
            return [
                each.name for file in change.manifests for each in getattr(file.manifest("new"), "dependencies", ())
            ]
        if token.kind == "flag" or self.chance.random() < 0.4:
            return [name for name in self.names if name.startswith("-") == (token.kind == "flag")]
        rows = (row for file in change.files_holding(token.text)[:2] for row in file.rows("new")[:1500])
        return [name for name in map(declared_name, rows) if name and len(parts_of(name)) > 1]

    def _other_pages(self, claim, text, change):
        has_log = any(is_changelog(file.path) for file in change.files)
        return None if has_log or claim.form != "docs" else [(claim.tokens[0].span, "changelog")]

    def _rescoped(self, claim, text, change):
        if claim.detail.paths:
            path = next(each for each in claim.tokens if each.kind == "path" or each.text.istitle())
            others = [file.path for file in change.files] if not claim.detail.only else change.tree_paths
            return [(path.span, self.chance.choice(others))]
        word = re.compile(rf"(?i)\b(?:{'|'.join(SWAPS)})\b").search(text, *claim.span)
        return [(word.span(), SWAPS[word[0].lower()])] if word else None
