"""Gradle build scripts, as far as they are literal, and version catalogs."""

from __future__ import annotations

import re

from truth_git.evidence.manifests.located import Document, matches
from truth_git.evidence.outline import Dependency, Manifest

_CONFIGURATION = (
    r"\b(\w*(?:[iI]mplementation|[aA]pi|Only|[cC]ompile|[rR]untime|Processor|Desugaring)|classpath|kapt|ksp|mavenBom)"
)
_COORDINATES = r"""[ (]+(?:\w*[pP]latform\()?["']([\w.-]+:[\w.-]+)(?::([^"':@\n]+))?[^"'\n]*["']"""
_NAMED = r"""[ (]+group *[:=] *["']([\w.-]+)["'], *name *[:=] *["']([\w.-]+)["'](?:, *version *[:=] *["']([^"'\n]+))?"""
_PLUGIN = r"""\b(id|kotlin)[ (]+["']([\w.-]+)["']\)?(?: +version[ (]+["']([^"'\n]+))?"""
_VARIABLE = r"""^[ \t]*(?:val |var |def |ext\.)?(\w+) *= *["']([^"'$\n]+)["']"""
_STRING_OR_COMMENT = r""""[^"\n]*"|'[^'\n]*'|(//.*|/\*(?s:.*?)(?:\*/|\Z))"""


def script(text: str) -> Manifest:
    text = re.sub(_STRING_OR_COMMENT, lambda found: "\n" * found[1].count("\n") if found[1] else found[0], text)
    variables = {found[1]: (found[2], line) for found, line in matches(_VARIABLE, text)}

    def dependency(name: str, version: str | None, line: int, group: str) -> Dependency:
        if version and "$" in version:
            version, line = variables.get(version.strip("${}"), (None, line))
        return Dependency(name, version, line, group)

    found = [dependency(each[2], each[3], line, each[1]) for each, line in matches(_CONFIGURATION + _COORDINATES, text)]
    found += [
        dependency(f"{each[2]}:{each[3]}", each[4], line, each[1])
        for each, line in matches(_CONFIGURATION + _NAMED, text)
    ]
    found += [
        dependency(("org.jetbrains.kotlin." if each[1] == "kotlin" else "") + each[2], each[3], line, "plugin")
        for each, line in matches(_PLUGIN, text)
        if each[1] == "id" or each[3]
    ]
    own = (Dependency("", each[1], line) for each, line in matches(r"""^version[ =]+["']([^"'$\n]+)["']""", text))
    return Manifest(tuple(found), next(own, None))


def catalog(text: str) -> Manifest:
    document, found = Document("toml", text), []
    for table, group in (("libraries", "dependencies"), ("plugins", "plugin")):
        for alias, entry in document.table(table).items():
            if isinstance(entry, str):
                parts, length = entry.split(":"), 2 if table == "libraries" else 1
                version = parts[length] if parts[length:] else None
                found.append(Dependency(":".join(parts[:length]), version, document.line(table, alias), group))
                continue
            name = entry.get("module") or entry.get("id") or f"{entry['group']}:{entry['name']}"
            shared = document.text(table, alias, "version", "ref")
            where = ("versions", shared) if shared else (table, alias, "version")
            found.append(Dependency(str(name), document.text(*where), document.line(*where), group))
    return Manifest(tuple(found))
