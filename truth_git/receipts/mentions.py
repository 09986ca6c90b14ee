"""Which files a project's code names. What looks like an artifact or prose is an input if the code may open it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from posixpath import basename, dirname

from truth_git.evidence.paths import SOURCE_SUFFIXES, is_docs_folder, is_makefile, is_source, suffix_of
from truth_git.git.lines import lines_matching
from truth_git.git.repo import Repo
from truth_git.receipts.content import is_artifact, is_only_prose

_SEARCHED = [f"*.{suffix}" for suffix in (*SOURCE_SUFFIXES, "toml", "ini", "cfg", "mk", "xml", "gradle", "json")]
_SEARCHED += ["*[Mm]akefile", "*[Jj]ustfile", ":(exclude)*node_modules/*", ":(exclude)*site-packages/*"]
#: Options with which pytest runs the examples in prose.
TESTS_PROSE = "doctest-rst|markdown-docs|--codeblocks"
_MOST_NAMES = 200
_HOLE = r"\$?\{[^{}]*\}|%[sd]|\$\(?\w+\)?"


def mentioned(repo: Repo, tree: str | None, paths: Collection[str]) -> set[str]:
    """Those of `paths` that code gives by name, by a pattern or by their folder. All, if that cannot be told."""
    if not paths:
        return set()
    endings = {f".{suffix_of(path)}" if suffix_of(path) else basename(path) for path in paths}
    folders = {folder for path in paths for folder in _folders_of(path)}
    if len(endings) + len(folders) > _MOST_NAMES:
        return set(paths)
    cues = [f"{_escaped(ending)}([^[:alnum:]_(]|$)" for ending in endings]
    cues += [f"[\"'/ ]{_escaped(folder)}(/[*]*)?([\"']|$)" for folder in folders]
    lines = lines_matching(repo, tree, "|".join([*cues, TESTS_PROSE]), _SEARCHED)
    if lines is None:
        return set(paths)
    lines = [(file, line[:1000]) for file, line in lines if not is_artifact(file) and not _is_comment(line)]
    by_any = {name for file, line in lines for name in _names_in(file, line)}
    by_tests = {name for file, line in lines if _may_test_prose(file, line) for name in _names_in(file, line)}
    if any(re.search(TESTS_PROSE, line) for file, line in lines if not is_source(file)):
        by_tests.add("*.*")
    return {path for path in paths if is_named(path, by_tests if is_only_prose(path) else by_any)}


def is_named(path: str, names: Collection[str]) -> bool:
    if any(name.rstrip("/*") in _folders_of(path) for name in names):
        return True
    # "data/*.json" speaks of one folder, while "config.json" may be joined to any.
    patterns = (name.replace("**/", "") if basename(name).startswith("*") else basename(name) for name in names)
    return any(fnmatchcase("/" + path, "*/" + pattern) for pattern in patterns)


def _folders_of(path: str) -> set[str]:
    return {dirname(path), basename(dirname(path)), path.partition("/")[0]} if "/" in path else set()


def _escaped(text: str) -> str:
    return re.sub(r"([][.^$*+?(){}|\\])", r"\\\1", text)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("# ", "//", "/*", "* "))


def _may_test_prose(file: str, line: str) -> bool:
    """A README that a package's description or a documentation site takes in is no input to a check."""
    if is_source(file) or is_makefile(file):
        return basename(file) != "setup.py" and not is_docs_folder(file)
    return "test" in line


def _names_in(file: str, line: str) -> Iterator[str]:
    """Code puts a file's name in quotes. A shell script or a settings file need not."""
    if is_source(file) and suffix_of(file) not in ("sh", "bash", "zsh"):
        line = " ".join(text for _, text in re.findall(r"""(["'`])(.*?)\1""", line))
    elif re.search(r"\brm +-", line):
        return
    # f"report_{day}.json" names some files, while f"{name}.json" names none.
    line = re.sub(_HOLE, "*", re.sub(rf"(?<![\w-])(?:{_HOLE})(?=\.)", " ", line))
    for written in re.findall(r"[\w./*?~-]+", line):
        if (name := re.sub(r"^(?:\*?\.{0,2}/)+", "", written).rstrip(".")).strip("*/"):
            yield name
