"""package.json."""

from __future__ import annotations

from truth_git.evidence.manifests.located import Document
from truth_git.evidence.outline import Dependency, Manifest

_GROUPS = {
    "dependencies": ("dependencies",),
    "dev-dependencies": ("devDependencies",),
    "peer-dependencies": ("peerDependencies",),
    "optional-dependencies": ("optionalDependencies",),
    "engines": ("engines",),
    "overrides": ("overrides",),
    "resolutions": ("resolutions",),
    "pnpm-overrides": ("pnpm", "overrides"),
}


def package(text: str) -> Manifest:
    document = Document("json", text)
    found = [each for group, keys in _GROUPS.items() for each in document.versions(group, *keys)]
    name, _, version = (document.text("packageManager") or "").partition("@")
    if version:
        found.append(Dependency(name, version.partition("+")[0], document.line("packageManager"), "engines"))
    return Manifest(tuple(found), document.own())
