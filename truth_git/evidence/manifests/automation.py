"""What workflows, pre-commit and Dockerfiles pull in."""

from __future__ import annotations

import re

from truth_git.evidence.manifests.located import keys_of, matches
from truth_git.evidence.outline import Dependency, Manifest
from truth_git.evidence.syntax.spelling import unquoted


def _remark(row: str) -> str | None:
    found = re.search(r"\s#.*?(?<![\w.])(v?\d+(?:\.\d+)*(?:-[\w.]+)?)(?!\w)", row[:400])
    return found[1] if found else None


def _image(reference: str, line: int) -> Dependency:
    tagged, _, digest = reference.partition("@")
    name, _, tag = tagged.rpartition(":") if ":" in tagged.rpartition("/")[2] else (tagged, "", "")
    return Dependency(name, None if "$" in tag else tag or digest or None, line, "image")


def workflow(text: str) -> Manifest:
    rows, found = text.split("\n"), []
    for key in keys_of("yaml", text):
        value = unquoted(key.value or "")
        if key.name != "uses" or "with" in key.parents:
            continue
        if value.startswith("docker://"):
            found.append(_image(value.removeprefix("docker://"), key.line))
        elif action := re.fullmatch(r"([\w./-]+)@(\S+)", value):
            found.append(Dependency(action[1], action[2], key.line, "action", _remark(rows[key.line - 1])))
    return Manifest(tuple(found))


def pre_commit(text: str) -> Manifest:
    rows, found = text.split("\n"), []
    entry: dict[str, tuple[str, int]] = {}
    for key in keys_of("yaml", text):
        if key.parents != ("repos",):
            continue
        if key.name in entry or (rows[key.line - 1].lstrip().startswith("-") and "{" not in rows[key.line - 1]):
            entry = {}
        entry[key.name] = unquoted(key.value or ""), key.line
        if key.name in ("repo", "rev") and "repo" in entry and "rev" in entry:
            name = "/".join(re.split("[/:]", entry["repo"][0].rstrip("/").removesuffix(".git"))[-2:])
            version, line = entry["rev"]
            found.append(Dependency(name, version, line, "hook", _remark(rows[line - 1])))
    return Manifest(tuple(found))


def dockerfile(text: str) -> Manifest:
    arguments = {each[1]: (each[2], line) for each, line in matches(r"""(?i)^ARG +(\w+)=["']?([^\s"']+)""", text)}
    found, stages = [], {"scratch"}
    for each, line in matches(r"(?i)^[ \t]*FROM +(?:--\S+ +)*(\S+)(?: +AS +(\S+))?[ \t]*$", text):
        reference = each[1]
        for variable in re.finditer(r"\$\{(\w+)\}|\$(\w+)", each[1]):
            value, line = arguments.get(variable[1] or variable[2], (variable[0], line))
            reference = reference.replace(variable[0], value)
        image = _image(reference, line)
        if reference.lower() not in stages and "$" not in image.name:
            found.append(image)
        stages.add((each[2] or "").lower())
    return Manifest(tuple(found))
