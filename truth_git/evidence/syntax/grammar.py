"""Loading grammars, and parsing. Only the child process imports this."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder

from tree_sitter import Language, Node, Parser

from truth_git.evidence.syntax.reuse import reparse
from truth_git.evidence.syntax.table import Table

_PACK = "tree_sitter_language_pack"
#: Language: (module under languages/, package that holds the grammar, its extension module there).
_SPECIAL = {
    "typescript": ("javascript", _PACK, "bindings/typescript"),
    "tsx": ("javascript", _PACK, "bindings/tsx"),
    "cpp": ("c", _PACK, "bindings/cpp"),
    "shell": ("shell", _PACK, "bindings/bash"),
    "csharp": ("csharp", "tree_sitter_c_sharp", "_binding"),
    "yaml": ("yaml", "tree_sitter_yaml", "_binding"),
}


def _sources(language: str) -> tuple[str, str, str]:
    return _SPECIAL.get(language, (language, _PACK, f"bindings/{language}"))


def table_of(language: str) -> Table:
    table: Table = import_module(f"truth_git.evidence.syntax.languages.{_sources(language)[0]}").TABLE
    return table


@cache
def _parser(language: str) -> Parser:
    """Loads the one extension module directly: importing the pack around it takes many times as long."""
    _, package, module = _sources(language)
    folder, _, name = module.rpartition("/")
    home = PathFinder.find_spec(package)
    assert home and home.origin
    spec = PathFinder.find_spec(name, [os.path.join(os.path.dirname(home.origin), folder)])
    assert spec and spec.loader
    binding = spec.loader.create_module(spec)
    assert binding
    spec.loader.exec_module(binding)
    return Parser(Language(binding.language()))


def parse(language: str, path: str, source: bytes) -> Node:
    return reparse(_parser(language), path, source).root_node
