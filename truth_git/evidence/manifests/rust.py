"""Cargo.toml."""

from __future__ import annotations

from truth_git.evidence.manifests.located import Document
from truth_git.evidence.outline import Manifest


def cargo(text: str) -> Manifest:
    document = Document("toml", text)
    found = [*document.versions("workspace", "workspace", "dependencies")]
    for outer in [(), *(("target", target) for target in document.table("target"))]:
        for group in ("dependencies", "dev-dependencies", "build-dependencies"):
            found += document.versions(group, *outer, group)
    for registry in document.table("patch"):
        found += document.versions("patch", "patch", registry)
    for package in (("package",), ("workspace", "package")):
        found += document.single("rust", "rust-version", *package, "rust-version")
    own, shared = document.own("package"), document.own("workspace", "package")
    if shared and (not own or document.get("package", "version", "workspace")):
        own = shared._replace(name=own.name if own else "")
    return Manifest(tuple(found), own)
