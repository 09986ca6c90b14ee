"""go.mod."""

from __future__ import annotations

from truth_git.evidence.outline import Dependency, Manifest

_DIRECTIVES = ("module", "go", "toolchain", "require", "replace", "exclude", "retract", "tool", "godebug", "ignore")


def module(text: str) -> Manifest:
    found, own, block = [], None, ""
    for line, row in enumerate(text.split("\n"), 1):
        code, _, remark = row.partition("//")
        words = code.replace('"', "").replace("(", " ( ").split()
        if not words or words == [")"]:
            block = "" if words else block
            continue
        directive, *rest = [block, *words] if block else words
        if directive not in _DIRECTIVES:
            raise ValueError(f"unknown directive {directive}")
        if rest[0] == "(":
            block = "" if ")" in rest else directive
        elif directive == "module":
            own = Dependency(rest[0], None, line)
        elif directive in ("go", "toolchain"):
            found.append(Dependency(directive, rest[0].removeprefix("go"), line, directive))
        elif directive == "require":
            found.append(Dependency(rest[0], rest[1], line, "indirect" if "indirect" in remark else "dependencies"))
        elif directive == "replace":
            target = rest[rest.index("=>") + 1 :]
            found.append(Dependency(rest[0], target[1] if target[1:] else None, line, "replace"))
    if block:
        raise ValueError("a block is not closed")
    return Manifest(tuple(found), own)
