"""What one file declares, whatever its language."""

from typing import Literal, NamedTuple

DefinitionKind = Literal[
    "function",
    "method",
    "class",
    # Structs, interfaces, enums, traits and aliases.
    "type",
    # A block that adds methods to a type declared elsewhere, such as Rust's `impl`.
    "extension",
    "field",
    "variant",
    "parameter",
    "constant",
    "variable",
    "module",
    "macro",
    # A key of a data file, or of a map literal in code.
    "key",
    # A named argument of a call.
    "argument",
    # A test that is named by a string: it("..."), t.Run("...").
    "case",
]


class Definition(NamedTuple):
    name: str
    kind: DefinitionKind
    #: Names of the enclosing definitions, outermost first. A Go method's receiver type is one.
    parents: tuple[str, ...]
    #: The line of the name, from 1.
    line: int
    #: The whole definition, with its decorators, attributes and the comment that stands on it.
    first_line: int
    last_line: int
    #: Source text of the value or default, up to 200 characters.
    value: str | None = None
    is_test: bool = False


class Surface(NamedTuple):
    """Something that the program offers to the outside."""

    kind: Literal["route", "flag", "subcommand", "env"]
    #: A route's path with the prefixes that this file shows, a flag with its dashes, or a plain name.
    name: str
    line: int
    #: A route's HTTP methods in upper case. Empty if it takes any, or if they cannot be told.
    methods: tuple[str, ...] = ()
    #: Source text of the default of a flag or variable.
    default: str | None = None


class Outline(NamedTuple):
    definitions: tuple[Definition, ...]
    surface: tuple[Surface, ...]
    #: Comments and docstrings, as (first line, first column, last line, end column). Columns count bytes from 0.
    comments: tuple[tuple[int, int, int, int], ...]
    #: False if the parser met an error. What is listed is there, but what is not listed may be there too.
    complete: bool


class Shape(NamedTuple):
    """Digests of a file's syntax tree that ignore layout, the style of quotes and trailing commas."""

    code: str
    #: The words of its comments and docstrings.
    comments: str
    #: `code` without regard to order, brackets and imports. A formatter or import sorter leaves this alone.
    loose: str


class Dependency(NamedTuple):
    name: str
    #: As written: "^1.2", ">=2,<3", "v4", a commit id. None if no version is written here.
    version: str | None
    line: int
    #: The table or scope that lists it: "dependencies", "dev-dependencies", "optional:docs", "test".
    group: str = ""
    #: A version that a comment beside it gives, as for an action that is pinned by hash.
    remark: str | None = None


class Manifest(NamedTuple):
    dependencies: tuple[Dependency, ...]
    #: The project's own name and version, where this file states them.
    own: Dependency | None = None
    is_lock: bool = False
