"""The dependencies that manifests and lock files state."""

from __future__ import annotations

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from truth_git.evidence.outline import Manifest

_BY_NAME = {
    "pyproject.toml": "python.pyproject",
    "setup.cfg": "python.setup_cfg",
    "pipfile": "python.pipfile",
    "package.json": "node.package",
    "cargo.toml": "rust.cargo",
    "go.mod": "go.module",
    "gemfile": "ruby.gemfile",
    "pom.xml": "maven.pom",
    "action.yml": "automation.workflow",
    "action.yaml": "automation.workflow",
    ".pre-commit-config.yaml": "automation.pre_commit",
    ".pre-commit-config.yml": "automation.pre_commit",
    "dockerfile": "automation.dockerfile",
    "containerfile": "automation.dockerfile",
    "uv.lock": "locks.toml_packages",
    "poetry.lock": "locks.toml_packages",
    "pdm.lock": "locks.toml_packages",
    "cargo.lock": "locks.toml_packages",
    "pipfile.lock": "locks.pipfile",
    "package-lock.json": "locks.npm",
    "npm-shrinkwrap.json": "locks.npm",
    "yarn.lock": "locks.yarn",
    "pnpm-lock.yaml": "locks.pnpm",
    "bun.lock": "locks.bun",
    "go.sum": "locks.go_sum",
    "gemfile.lock": "locks.bundler",
    "gradle.lockfile": "locks.gradle",
}
_BY_ENDING = {
    ".gemspec": "ruby.gemspec",
    ".gradle": "gradle.script",
    ".gradle.kts": "gradle.script",
    ".versions.toml": "gradle.catalog",
    ".dockerfile": "automation.dockerfile",
}


def reader_of(path: str) -> str | None:
    """The function that reads this file, as `module.function`."""
    folder, _, name = ("/" + path.lower()).rpartition("/")
    if reader := _BY_NAME.get(name) or next((_BY_ENDING[end] for end in _BY_ENDING if name.endswith(end)), None):
        return reader
    if name.endswith((".yml", ".yaml")) and folder.endswith("/.github/workflows"):
        return "automation.workflow"
    if name.endswith((".txt", ".in")) and (
        "requirements" in name or "constraints" in name or folder.endswith("/requirements")
    ):
        return "python.requirements"
    if name.startswith("dockerfile.") and not name.endswith(
        (".md", ".dockerignore", ".py", ".go", ".rs", ".js", ".ts")
    ):
        return "automation.dockerfile"
    return None


def is_manifest(path: str) -> bool:
    return reader_of(path) is not None


def read_manifest(path: str, content: bytes) -> Manifest | None:
    """None if the file is no manifest, or cannot be read as one."""
    reader = reader_of(path)
    return _read(reader, content) if reader else None


@lru_cache(maxsize=16)
def _read(reader: str, content: bytes) -> Manifest | None:
    text = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
    if "\0" in text or "\n<<<<<<< " in "\n" + text:
        return None
    module, _, function = reader.partition(".")
    read = getattr(import_module(f"{__name__}.{module}"), function)
    try:
        manifest: Manifest = read(text)
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        # Bad syntax, or good syntax with a list where the format has a table.
        return None
    return manifest._replace(dependencies=tuple(sorted(manifest.dependencies, key=lambda each: each.line)))
