"""What the `git push` above this process sends, for hook managers that do not pass git's own list on."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase

from truth_git.git.repo import Repo

_WITH_VALUE = ("--repo", "--receive-pack", "--exec", "--push-option", "--recurse-submodules")
_BRANCHES, _TAGS = "refs/heads/*", "refs/tags/*"
_WHOLESALE = {"--all": _BRANCHES, "--branches": _BRANCHES, "--tags": _TAGS, "--mirror": "refs/*"}


def pushed_revisions(repo: Repo, words: list[str], remote: str) -> list[str]:
    """The local side of each ref that `git push WORDS` names, itself or through git config."""
    options, operands = _parted(words)
    if any(_spells(option, "--delete") or option == "-d" for option in options):
        return []
    specs = operands[1:] + [spec for name, spec in _WHOLESALE.items() if any(_spells(each, name) for each in options)]
    specs = [spec.removeprefix("+") for spec in specs or _configured(repo, remote)]
    refs = os.fsdecode(repo.git("for-each-ref", "--format=%(refname)")).split()
    sent = [name for spec in specs if not spec.startswith("^") for name in _sources(spec, refs, remote)]
    left_out = [spec[1:] for spec in specs if spec.startswith("^")]
    return [name for name in sent if not any(fnmatchcase(name, pattern) for pattern in left_out)]


def _parted(words: list[str]) -> tuple[list[str], list[str]]:
    options: list[str] = []
    operands: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "tag" and operands:
            operands.append(f"refs/tags/{next(rest, '')}")
        elif not word.startswith("-"):
            operands.append(word)
        elif word == "-o" or any(_spells(word, name) for name in _WITH_VALUE):
            next(rest, "")
        else:
            options.append(word)
    return options, operands


def _spells(word: str, option: str) -> bool:
    """Git takes any prefix that is unambiguous, and has already refused those that are not."""
    return len(word) > 2 and option.startswith(word)


def _configured(repo: Repo, remote: str) -> list[str]:
    if repo.config.get(f"remote.{remote}.mirror", ["false"])[-1].lower() in ("true", "yes", "on", "1"):
        return ["refs/*"]
    is_matching = repo.config.get("push.default", [""])[-1] == "matching"
    return repo.config.get(f"remote.{remote}.push") or [":" if is_matching else "HEAD"]


def _sources(spec: str, refs: list[str], remote: str) -> list[str]:
    if spec == ":":
        known = {ref.replace(f"refs/remotes/{remote}/", "refs/heads/") for ref in refs if "refs/remotes/" in ref}
        return [ref for ref in refs if ref in known and fnmatchcase(ref, _BRANCHES)]
    source = spec.rpartition(":")[0] if ":" in spec else spec
    return [ref for ref in refs if fnmatchcase(ref, source)] if "*" in source else [source]
