"""How much of the project a tool was asked to check."""

from __future__ import annotations

import os
import re
from itertools import pairwise
from typing import NamedTuple

from truth_git.evidence.paths import is_docs_folder, is_test
from truth_git.receipts import harmless, tools
from truth_git.receipts.arguments import Arguments, split_arguments
from truth_git.receipts.commands import Call
from truth_git.receipts.content import covers, is_test_file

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
    return _split(call.tool, [*call.context.words_in(call.tool.variables), *call.arguments])


def _split(tool: tools.Tool, words: list[str]) -> Arguments:
    is_go = tool.variables == "GOFLAGS"
    # To go, -run, --run and -test.run are one option.
    words = [re.sub(r"^--?(?:test\.)?(?=\w)", "-", word) for word in words] if is_go else words
    return split_arguments(words, f"{tool.narrows} {_harmless_to(tool)}", letters=not is_go)


def _harmless_to(tool: tools.Tool) -> str:
    return f"{tool.harmless} {harmless.ANY} {tools.PLACES if tool.suffixes else ''}"


def unknown_options(call: Call) -> list[str]:
    """Those that may have made it check anything at all."""
    return arguments_of(call).beyond(f"{call.tool.narrows} {_harmless_to(call.tool)}")


def deciding_words(call: Call) -> set[str]:
    """The values and operands that are known to choose what is checked. Any other may be a secret."""
    given = arguments_of(call)
    unknown = {option.partition(" ")[0] for option in unknown_options(call)}
    maybe_values = {word for before, word in pairwise(call.arguments) if before in unknown}
    return {value for _, value in given.given(call.tool.narrows) if value} | set(given.operands) - maybe_values


def scope_of(call: Call, top: str, files: list[str]) -> Scope:
    """`files` are the paths of the tested content. Where they are unknown, a path is taken at its word."""
    tool, context, given = call.tool, call.context, arguments_of(call)
    folder = context.folder
    for name, place in given.given(tools.PLACES):
        folder = os.path.join(folder, os.path.dirname(place) if name == "--manifest-path" else place)
    places = _places(tool, given.operands)
    paths = [_from_top(os.path.join(folder, word.partition("::")[0]), top) for word in places or "."]
    here = _from_top(folder, top)
    imported = [os.path.join(folder, place) for listed in context.words_in("PYTHONPATH") for place in listed.split(":")]
    reached = (here, *paths, *(_from_top(place, top) for place in imported))
    is_elsewhere = not os.path.isabs(folder) or any(path.startswith("..") for path in reached)
    is_elsewhere |= bool(files) and not any(covers(here, file) for file in files)
    filters = _filters(tool, given)
    if tool.name in ("jest", "vitest") and files:
        # To them, an operand that is no path is part of one.
        known = [(word, any(covers(path, file) for file in files)) for word, path in zip(places, paths, strict=False)]
        filters += [word for word, is_path in known if not is_path]
    added = _split(tool, [*context.words_in(tool.variables), *context.extra])
    choices = added.beyond(f"{tool.harmless} {harmless.ANY}") + added.operands
    is_chosen = False
    if context.declared == tool.kind and not choices:
        is_chosen = bool(filters) or not _is_whole(paths, call, files)
        paths, filters = [here], []
    filters += [word for word in choices if word not in filters and word.partition(" ")[0] not in call.arguments]
    paths = [] if _is_whole(paths, call, files) else paths
    return Scope(given, tuple(paths), tuple(filters), is_elsewhere, is_chosen)


def _places(tool: tools.Tool, operands: list[str]) -> list[str]:
    places = operands if tool.operands == "paths" else []
    if tool.suffixes == "go" and tool.name not in ("gofmt", "golangci-lint"):
        # A package does not include those under it.
        return [word.removesuffix("...") or "." if word.endswith("...") else word + "/*.go" for word in places or "."]
    if tool.name == "unittest":
        return [word if "/" in word or word.endswith((".py", ".")) else word.replace(".", "/") for word in places]
    return places


def _filters(tool: tools.Tool, given: Arguments) -> list[str]:
    operands = given.operands if tool.operands == "filters" else [word for word in given.operands if "::" in word]
    modules = [word for word in given.operands if tool.name == "gradle" and ":" in word.lstrip(":")]
    return given.beyond(_harmless_to(tool)) + operands + modules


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
