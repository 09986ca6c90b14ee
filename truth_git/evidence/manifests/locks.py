"""Lock files. Tools write them in a fixed layout and they are large, so most are scanned rather than parsed."""

from __future__ import annotations

from collections.abc import Iterable

from truth_git.evidence.manifests.located import matches
from truth_git.evidence.outline import Dependency, Manifest


def _scanned(pattern: str, text: str, signature: str) -> Manifest:
    """The pattern's groups are a name and a version. A file with no entry must at least hold the signature."""
    found = {(each[1], each[2]): line for each, line in reversed([*matches(pattern, text)])}
    if not found and signature not in text and text.strip():
        raise ValueError("not a lock file")
    return Manifest(tuple(Dependency(*entry, line, "locked") for entry, line in found.items()), is_lock=True)


def toml_packages(text: str) -> Manifest:
    return _scanned(
        r'^\[\[package\]\]\n(?:\w+ = .*\n){0,4}?name = "(.+)"\n(?:\w+ = .*\n){0,4}?version = "(.+)"', text, "version"
    )


def yarn(text: str) -> Manifest:
    return _scanned(r'^"?(@?[^@\s"#]+)@.*:\n  version:? "?([^\s"]+)', text, "lockfile")


def pnpm(text: str) -> Manifest:
    entry = r"""^  ['"]?/?((?:@[\w.-]+/)?[\w.-]+)[@/](\d+\.\d+\.\d[\w.+-]{0,80}?)(?:[(_].*)?['"]?:(?: \{\})?$"""
    return _scanned(entry, text, "lockfileVersion")


def bun(text: str) -> Manifest:
    return _scanned(r'^    "[^"\n]+": \["(@?[^@"\n]+)@([^"\n]+)"', text, "lockfileVersion")


def go_sum(text: str) -> Manifest:
    return _scanned(r"^(\S+) (v[^\s/]+)(?:/go\.mod)? h1:", text, "h1:")


def bundler(text: str) -> Manifest:
    return _scanned(r"^    ([\w.-]+) \((\d[^)\n]*)\)$", text, "DEPENDENCIES")


def gradle(text: str) -> Manifest:
    return _scanned(r"^([\w.-]+:[\w.-]+):([^=\n]+)=", text, "empty=")


def _located(text: str, entries: Iterable[tuple[str, str, object]]) -> tuple[Dependency, ...]:
    """Entries of a JSON file in the order written, as (key, name, version), each at the line of its version."""
    found, line, at = [], 1, 0
    for key, name, version in entries:
        if isinstance(version, str):
            start = max(text.find(f'"{key}": {{', at), at)
            start = max(text.find('"version"', start), start)
            line, at = line + text.count("\n", at, start), start
            found.append(Dependency(name, version, line, "locked"))
    return tuple(found)


def npm(text: str) -> Manifest:
    import json

    data = json.loads(text)
    if "packages" in data:
        entries = [(key, entry) for key, entry in data["packages"].items() if "node_modules/" in key]
    else:
        entries = list(data.get("dependencies", {}).items())
    named = ((key, key.rpartition("node_modules/")[2], entry.get("version")) for key, entry in entries)
    own = _located(text, [("\0", str(data.get("name", "")), data.get("version"))])
    return Manifest(_located(text, named), own[0]._replace(group="") if own else None, is_lock=True)


def pipfile(text: str) -> Manifest:
    import json

    groups = [group for name, group in json.loads(text).items() if name != "_meta"]
    named = ((name, name, entry.get("version")) for group in groups for name, entry in group.items())
    return Manifest(_located(text, named), is_lock=True)
