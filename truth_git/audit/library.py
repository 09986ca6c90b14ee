"""Choosing and opening the pages to audit."""

from __future__ import annotations

from collections.abc import Sequence

from truth_git.audit.page import Page
from truth_git.audit.selection import is_markup, is_user_doc
from truth_git.audit.tree import Tree
from truth_git.errors import TruthError
from truth_git.report import Evidence, Notice

LARGEST_PAGE = 512 * 1024


def choose(tree: Tree, paths: Sequence[str] = ()) -> list[str]:
    """The user docs under `paths`. A file that is named is taken whatever it is for, as is a folder with no others."""
    every = [*tree.files, *tree.symlinks]
    chosen = [] if paths else list(filter(is_user_doc, every))
    for path in paths:
        inside = [each for each in every if each == path or not path or each.startswith(path + "/")]
        if not inside:
            raise TruthError(f"{path}: not in the tree that is audited (is it ignored?)")
        if inside == [path] and not is_markup(path):
            raise TruthError(f"{path}: only Markdown and reStructuredText can be audited")
        chosen += list(filter(is_user_doc, inside)) or [each for each in inside if path and is_markup(each)]
    followed = (target if (target := tree.resolve(path)) in tree.files else path for path in chosen)
    return sorted({path for path in followed if path}, key=lambda path: (path.count("/"), path))


def open_pages(tree: Tree, paths: Sequence[str]) -> tuple[list[Page], list[Notice]]:
    """The pages that can be read, and a notice for each that cannot."""
    tree.load(path for path in paths if path in tree.files)
    pages, notices = [], []
    for path in paths:
        if cause := _why_unreadable(tree, path):
            notices.append(not_checked(path, cause))
        else:
            pages.append(Page(path, (tree.content(path) or b"").decode(errors="replace")))
    return pages, notices


def not_checked(path: str, cause: str) -> Notice:
    return Notice("doc-not-checked", f"{path} was not checked: {cause}", (Evidence(path),))


def _why_unreadable(tree: Tree, path: str) -> str | None:
    if path in tree.symlinks:
        return "it is a symlink to no file of this repository"
    content = tree.content(path)
    if content is None:
        return f"it is larger than {LARGEST_PAGE >> 10} KiB, or its content is not in this clone"
    if len(content) > LARGEST_PAGE:
        return f"it is larger than {LARGEST_PAGE >> 10} KiB"
    if content.startswith(b"version https://git-lfs"):
        return "it is stored with Git LFS"
    return "it is not UTF-8 text: it holds NUL bytes, as UTF-16 and binary files do" if b"\0" in content else None
