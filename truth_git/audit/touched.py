"""The names whose meaning a change may alter. This only spares work: it decides no verdict."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from posixpath import basename, splitext

from truth_git.audit.claim import DocClaim
from truth_git.audit.selection import is_code
from truth_git.audit.tree import Tree, words_of
from truth_git.evidence.manifests import is_manifest, read_manifest
from truth_git.evidence.paths import is_source
from truth_git.text.spelling import folded_words, parts_of

_STRING = re.compile(r"""["']([\w./:{}<>-]{2,80})=?["']|(--\w[\w-]+|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+)""")
_IS_CONSTANT = re.compile(r"_?[A-Z][A-Z0-9_]+|_?[dD]efault\w+|[A-Z][a-z]+[A-Z]\w+")
_GIVES_DEFAULT = re.compile(r"(?i)default|env|fallback|config|setting|option|input|unwrap_or")
_IMPORTS = re.compile(r"\s*(?:from|import|export|pub use)\b|\s*\w+(?: as \w+)?,\s*$")
#: Where a plain word may be a setting: alone in backticks, as a key, or on a line with a default, version or import.
_SETTING = re.compile(r"`[\w.-]+`|^[ |-]*\"?[\w.-]+\"? ?[=:|]|^.*(?:efault|import|\d\+|>=|or \w+er|confval).*", re.M)
_RUNTIME_WORDS = {b"node": b"nodejs", b"rust": b"msrv", b"java": b"jdk", b"go": b"golang"}
#: How far above a changed line the name that it belongs to may stand, in a call of several lines.
_REACH = 8
_MOST_ENDINGS = _MOST_USES = 60


class Touched:
    def __init__(self, old: Tree, new: Tree) -> None:
        self._old, self._new = old, new
        changed = [path for path in {*old.files, *new.files} if old.files.get(path) != new.files.get(path)]
        self.code = sorted(filter(is_code, changed))
        edited = [path for path in self.code if path in old.files]
        gone = [path for path in (*changed, *old.symlinks) if path not in new.files and path not in new.symlinks]
        gone += old.folders - new.folders
        lost = {name for path in edited for name in self._lost_from(path)} | {
            splitext(basename(path))[0] for path in gone
        }
        altered = {name for path in edited for name in self._altered_in(path)}
        #: Names that may have gone altogether, and those too that may only have another value.
        self._lost, self._words = _words(lost), _words(lost | altered)
        self._words |= {word.removeprefix(b"default").removesuffix(b"default") for word in self._words} - {b""}
        self._words |= {_RUNTIME_WORDS[word] for word in self._words & _RUNTIME_WORDS.keys()}
        long = _words(
            name for name in lost | altered if len(parts_of(name)) > 1 and name.replace("-", "").isidentifier()
        )
        self._long = sorted(word.removeprefix(b"default") for word in long if len(word) > 6)[:_MOST_ENDINGS]

    def may_bear_on(self, text: str) -> bool:
        if not self._words:
            return False
        words = folded_words(text.encode())
        # Prose writes `max_age` as two words, and a variable puts a prefix before it.
        joined = words.replace(b" ", b"") if b"default" in words else b""
        if any(len(name) > 6 and (name + b" " in words or name in joined) for name in self._long):
            return True
        held = self._words.intersection(words.split())
        return not held.isdisjoint(self._lost) or (bool(held) and not held.isdisjoint(_words(_SETTING.findall(text))))

    def bears_on(self, claim: DocClaim) -> bool:
        names = [claim.name.removeprefix("the ").replace(" ", ""), *claim.aliases]
        names += [claim.value] * (claim.kind in ("import", "default") and len(claim.value) > 6) + [
            claim.name.removeprefix("--no-")
        ]
        names += [name[cut.end() :] for name in names if name.isupper() for cut in re.finditer("_", name)]
        is_offered = claim.kind in ("subcommand", "flag", "link", "path", "route")
        return not (self._lost if is_offered else self._words).isdisjoint(_words(names))

    def _lost_from(self, path: str) -> Iterator[str]:
        """What the file offered, or held as a string, and no longer does."""
        before, after = (_offered(tree, path) for tree in (self._old, self._new))
        yield from (name for name, _ in before - after)
        text = self._new.text(path)
        for number in self._removed(path):
            row = self._old.lines(path)[number][:500]
            for found in _STRING.finditer(row):
                name = found[1] or found[2]
                if not re.search(rf"{re.escape(found[0])}(?![\w-])", text) and (is_source(path) or found[2]):
                    yield name
        if b" cyclopts " in (words := self._old.words(path)) or b" typer " in words or b" clap " in words:
            yield from (name for name, _ in _defined(self._old, path) - _defined(self._new, path))

    def _altered_in(self, path: str) -> Iterator[str]:
        old, new = self._old, self._new
        for name, value in _defined(old, path) - _defined(new, path):
            yield name
            # Every file may have a SIZE of its own.
            users = old.lines_with(name, None if len(parts_of(name)) > 1 else [path])
            for line in islice(users, _MOST_USES) if value and _IS_CONSTANT.fullmatch(name) else ():
                yield from _strings_near(old.lines(line.path), line.number - 1)
                yield from re.findall(r"(\w+)[^=\n]{0,40}[=:][^=]", line.text)[:1]
        rows, kept = old.lines(path), set(re.findall(r"\w+", new.text(path)))
        for number in self._removed(path):
            yield from _strings_near(rows, number)
            if _IMPORTS.match(rows[number]):
                yield from set(re.findall(r"\w+", rows[number])) - kept
            elif path.endswith(".py"):
                yield from re.findall(r"(\w+) or ", rows[number])

    def _removed(self, path: str) -> list[int]:
        """The index of each line of which the new file has fewer."""
        fewer = Counter(self._old.lines(path)) - Counter(self._new.lines(path))
        return [number for number, row in enumerate(self._old.lines(path)) if row in fewer and len(row.strip()) > 1]


def _words(names: Iterable[str]) -> set[bytes]:
    return set(words_of(" ".join(names)))


def _strings_near(rows: list[str], number: int) -> list[str]:
    """The strings of a line and of those above it in the same call, if that call may give a default."""
    first = number
    while first > max(number - _REACH, 0) and rows[first - 1].rstrip().endswith((",", "(", '"', "{")):
        first -= 1
    text = " ".join(row[:500] for row in rows[first : number + 1])
    if not _GIVES_DEFAULT.search(text) and "Flags()" not in text:
        return []
    return [found[1] or found[2] for found in _STRING.finditer(text)] + re.findall(r"fn (default_\w+)", text)


def _offered(tree: Tree, path: str) -> Counter[tuple[str, object]]:
    return (
        Counter((each.name, each.methods) for each in tree.outline(path).surface) if path in tree.files else Counter()
    )


def _defined(tree: Tree, path: str) -> Counter[tuple[str, str | None]]:
    """Each name that a file declares beyond one function, with its value."""
    if path not in tree.files:
        return Counter()
    outline = tree.outline(path)
    found = [(each.name, each.default) for each in outline.surface]
    for each in outline.definitions:
        is_local = each.kind in ("argument", "case", "method") or (each.kind == "variable" and each.parents)
        is_data = each.kind == "key" and not re.search(r"(?i)default|action\.y|schema|config", f"{path} {each.parents}")
        if not (is_local or is_data or (each.kind == "parameter" and not path.endswith((".py", ".ts", ".js")))):
            found.append((each.parents[-1] if each.name == "default" and each.parents else each.name, each.value))
    if is_manifest(path) and (manifest := read_manifest(path, tree.content(path) or b"")):
        found += [(each.name, each.version) for each in manifest.dependencies]
    return Counter(found)
