"""What a file's name says about it."""

from __future__ import annotations

_EXTENSIONS = {
    "python": "py pyi pyw",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "go": "go",
    "rust": "rs",
    "java": "java",
    "kotlin": "kt kts",
    "c": "c",
    # A header may be either language, and the C++ grammar reads both.
    "cpp": "h cc cpp cxx hh hpp hxx",
    "csharp": "cs",
    "ruby": "rb rake gemspec ru",
    "php": "php",
    "swift": "swift",
    "shell": "sh bash",
    "toml": "toml",
    "yaml": "yaml yml",
    "json": "json jsonc",
    "ini": "ini cfg",
    "env": "env",
}
_BY_EXTENSION = {extension: language for language, names in _EXTENSIONS.items() for extension in names.split()}
_BY_NAME = {
    "gemfile": "ruby",
    "rakefile": "ruby",
    "pipfile": "toml",
    ".envrc": "shell",
    ".bashrc": "shell",
    **dict.fromkeys((".coveragerc", ".editorconfig", ".flake8", ".pylintrc"), "ini"),
}


def language_of(path: str) -> str | None:
    name = path.rpartition("/")[2].lower()
    _, dot, extension = name.rpartition(".")
    language = _BY_NAME.get(name) or (_BY_EXTENSION.get(extension) if dot else None)
    return language or ("env" if name.startswith(".env.") else None)


def may_hold_tests(path: str) -> bool:
    """Where only a name marks a test, `test_connection` in any other file is an ordinary function."""
    return "test" in path.lower() or "spec" in path.lower()
