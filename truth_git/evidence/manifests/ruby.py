"""Gemfile and gemspec. They are programs, so only plain calls with literal arguments are read."""

from __future__ import annotations

import re

from truth_git.evidence.manifests.located import matches
from truth_git.evidence.outline import Dependency, Manifest

_CALL = r"""[ (]+["']([\w.-]+)["'](?:\.freeze)?((?:, *\[?["'][^"'#\n]+["']\]?)*)"""


def _versions(arguments: str) -> str | None:
    return ", ".join(re.findall(r"""["']([^"']+)["']""", arguments)) or None


def gemfile(text: str) -> Manifest:
    found = []
    blocks: list[str] = []
    for line, row in enumerate(text.split("\n"), 1):
        code = re.split(r"(?:^|\s)#", row)[0].strip()
        if gem := re.match("gem" + _CALL, code):
            inline = re.search(r"groups?(?::| *=>) *\[?:(\w+)", code)
            group = inline[1] if inline else next(filter(None, reversed(blocks)), "dependencies")
            found.append(Dependency(gem[1], _versions(gem[2]), line, group))
        elif ruby := re.match(r"""ruby[ (]+["']([^"']+)""", code):
            found.append(Dependency("ruby", ruby[1], line, "ruby"))
        elif code.endswith(" do") or " do |" in code or code.startswith(("if ", "unless ", "case ")):
            blocks.append(",".join(re.findall(r":(\w+)", code)) if code.startswith("group") else "")
        elif code == "end" and blocks:
            blocks.pop()
    return Manifest(tuple(found))


def gemspec(text: str) -> Manifest:
    found = [
        Dependency(call[2], _versions(call[3]), line, "development" if call[1] == "development_" else "dependencies")
        for call, line in matches(r"^ *\w+\.add_(development_|runtime_)?dependency" + _CALL, text)
    ]
    stated = {each[1]: (each[2], line) for each, line in matches(r"""^ *\w+\.(\w+) *= *["']([^"'#\n]+)["']""", text)}
    if "required_ruby_version" in stated:
        found.append(Dependency("ruby", *stated["required_ruby_version"], "ruby"))
    name, line = stated.get("name", ("", 0))
    version, line = stated.get("version", (None, line))
    return Manifest(tuple(found), Dependency(name, version, line) if line else None)
