"""How much of the project a tool was asked to check."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from truth_git.evidence.paths import is_docs_folder, is_test
from truth_git.receipts import tools
from truth_git.receipts.arguments import Arguments, split_arguments
from truth_git.receipts.commands import Call
from truth_git.receipts.content import covers, is_test_file

_SUBCOMMANDS = ("run", "discover", "watch", "true", "false")
_CHOOSES_TESTS = r"testpaths|norecursedirs|python_|addopts=."
_ASIDES = ("scripts/", "examples/", "tools/", "benchmarks/", ".")


class Scope(NamedTuple):
    given: Arguments
    #: From the top of the tree. Empty for all of it.
    paths: tuple[str, ...]
    filters: tuple[str, ...]
    is_elsewhere: bool
    #: Whether it is whole only because the project's own command is taken to be.
    is_chosen: bool


def arguments_of(call: Call) -> Arguments:
    tool, words = call.tool, call.arguments
    for variable in call.context.variables:
        if variable.startswith({"pytest": "PYTEST_ADDOPTS=", "go test": "GOFLAGS="}.get(tool.name, "=")):
            words = [*variable.partition("=")[2].split(), *words]
    return split_arguments(words, f"{tool.narrows} {tool.values} {tools.PLACES}")


def scope_of(call: Call, top: str, files: list[str]) -> Scope:
    """`files` are the paths of the tested content. Where they are unknown, a path is taken at its word."""
    tool, context, given = call.tool, call.context, arguments_of(call)
    folder = context.folder
    for name, place in given.given(tools.PLACES):
        folder = os.path.join(folder, os.path.dirname(place) if name == "--manifest-path" else place)
    filters = [f"{name} {value}".strip() for name, value in given.given(tool.narrows)]
    filters += [value for _, value in given.given("-o --override-ini") if re.match(_CHOOSES_TESTS, value)]
    operands = [word for word in given.operands if word not in _SUBCOMMANDS]
    places = operands if tool.operands == "paths" else []
    filters += operands if tool.operands == "filters" else []
    filters += [word for word in operands if tool.name == "gradle" and ":" in word.lstrip(":")]
    filters += [word for word in places if "::" in word]
    if tool.suffixes == "go" and tool.name not in ("gofmt", "golangci-lint"):
        # A package does not include those under it.
        places = [word.removesuffix("...") or "." if word.endswith("...") else word + "/*.go" for word in places or "."]
    elif tool.name == "unittest":
        places = [word if "/" in word or word.endswith(".py") else word.replace(".", "/") for word in places]
    paths = [_from_top(os.path.join(folder, word.partition("::")[0]), top) for word in places or "."]
    here = _from_top(folder, top)
    is_elsewhere = not os.path.isabs(folder) or any(path.startswith("..") for path in (here, *paths))
    imports = [variable.partition("=")[2] for variable in context.variables if variable.startswith("PYTHONPATH=")]
    imported = [os.path.join(folder, place) for listed in imports for place in listed.split(":")]
    is_elsewhere |= any(_from_top(place, top).startswith("..") for place in imported)
    is_elsewhere |= bool(files) and not any(covers(here, file) for file in files)
    if tool.name in ("jest", "vitest") and files:
        # To them, an operand that is no path is part of one.
        known = [(word, any(covers(path, file) for file in files)) for word, path in zip(places, paths, strict=False)]
        filters += [word for word, is_path in known if not is_path]
    is_chosen = False
    if context.declared == tool.kind and not context.extra:
        is_chosen = bool(filters) or not _is_whole(paths, call, files)
        paths, filters = [here], []
    filters += [word for word in context.extra if word not in call.arguments]
    paths = [] if _is_whole(paths, call, files) else paths
    return Scope(given, tuple(paths), tuple(filters), is_elsewhere, is_chosen)


def _from_top(path: str, top: str) -> str:
    return os.path.relpath(os.path.realpath(path), top).replace(os.sep, "/")


def _is_whole(paths: list[str], call: Call, files: list[str]) -> bool:
    if "." in paths:
        return True
    suffixes = tuple("." + suffix for suffix in call.tool.suffixes.split())
    wanted = [file for file in files if file.endswith(suffixes or "")]
    if call.tool.kind == "test" and suffixes != (".rs",):
        wanted = list(filter(is_test_file, wanted)) or list(filter(is_test, wanted))
    else:
        wanted = [file for file in wanted if not is_test(file)] or wanted
        main = [file for file in wanted if "/" in file and not file.startswith(_ASIDES) and not is_docs_folder(file)]
        # A linter that is given the package has checked the project, though setup.py lies beside it.
        wanted = main if main and not set(paths) & set(wanted) and suffixes != (".go",) else wanted
    return bool(wanted) and all(any(_selects(path, file) for path in paths) for file in wanted)


def _selects(chosen: str, file: str) -> bool:
    if chosen.endswith("*.go"):
        return os.path.dirname(chosen) == os.path.dirname(file)
    return covers(chosen, file) or file == chosen + ".py"
