"""Loaded by each Python of a run on a copy, so that an editable install imports the copy and not the working tree.

It runs in the project's interpreter, which may be old and lacks this package.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from typing import Any

TOP, COPY = os.environ.get("TRUTH_COPY_OF", ""), os.environ.get("TRUTH_COPY", "")


def moved(path: str) -> str:
    """What is only lent to the copy, such as a virtual environment, stays where it is."""
    real = os.path.realpath(path)
    if not TOP or not path or not (real + os.sep).startswith(TOP + os.sep):
        return path
    other = COPY + real[len(TOP) :]
    return path if os.path.realpath(other) == real else other


class Redirect:
    """For installers that map each package to its folder with a finder of their own."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        finders = [each for each in sys.meta_path[sys.meta_path.index(cls) + 1 :] if hasattr(each, "find_spec")]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in finders)), None)
        if spec is None or not spec.has_location or not spec.origin or moved(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(moved(spec.origin)):
            raise ModuleNotFoundError(f"{name} is not in the tested tree", name=name)
        return spec_from_file_location(name, moved(spec.origin))


if __name__ == "sitecustomize":
    sys.path[:] = [moved(folder) for folder in sys.path if folder != os.path.dirname(__file__)]
    sys.meta_path.insert(0, Redirect)
    # This file hides the interpreter's own.
    if hidden := PathFinder.find_spec(__name__):
        assert hidden.loader
        hidden.loader.exec_module(module_from_spec(hidden))
