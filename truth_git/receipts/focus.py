"""Test files that switch the other tests off, as `it.only` does."""

from __future__ import annotations

import os
import re

from truth_git.evidence.paths import is_test, suffix_of
from truth_git.receipts.content import covers
from truth_git.receipts.recipes import read_text
from truth_git.receipts.tools import JAVASCRIPT, Tool

_QUOTE_OR_COMMENT = r"""(?s)//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\\n])*+'|"(?:\\.|[^"\\\n])*+"|`(?:\\.|[^`\\])*+`"""
_FOCUS = (
    r"(?<![\w.])(?:it|test|describe|context|suite|specify)(?:\s*\.\w+)*?\s*\.only\b"
    r"|(?<![\w.])f(?:it|describe)(?:\.each|\(\s*'')"
)


def focused_files(tool: Tool, top: str, files: list[str], chosen: tuple[str, ...]) -> list[str]:
    """Each as a filter of the run. `chosen` are the paths that it was confined to."""
    if tool.suffixes not in ("", JAVASCRIPT):
        return []
    tests = [path for path in files if suffix_of(path) in JAVASCRIPT.split() and is_test(path)]
    tests = [path for path in tests if not chosen or any(covers(each, path) for each in chosen)]
    return [f".only in {path}" for path in tests if _has_focus(read_text(os.path.join(top, path)))][:3]


def _has_focus(source: str) -> bool:
    is_cued = ".only" in source or "fit" in source or "fdescribe" in source
    return is_cued and bool(re.search(_FOCUS, re.sub(_QUOTE_OR_COMMENT, "''", source)))
