"""The rows that a language's table is made of.

Most fields are paths from the node that the row is about; paths.py has their syntax. Lists of node types and of
names are separated by spaces. A walk over these tables stands in for tree-sitter's queries, which take from 3 to
100 ms to compile, in every process.
"""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from truth_git.evidence.outline import DefinitionKind
from truth_git.evidence.syntax import spelling


class Defines(NamedTuple):
    """A node that defines names. The first row that finds a name wins."""

    nodes: str
    kind: DefinitionKind
    name: str = ".name"
    #: Values pair off with names if there are as many of each.
    value: str = ""
    #: Names that qualify it: a Go method's receiver, the first parts of a dotted key.
    owner: str = ""
    #: It is a test if this finds anything.
    test: str = ""
    #: The node only lists the names, and is no part of their definitions.
    lists: bool = False
    #: It belongs to the enclosing class, wherever it stands: `self.x = 1`.
    member: bool = False


class Calls(NamedTuple):
    """A node that is read as a call. Annotations, subscripts and struct literals may be."""

    nodes: str
    name: str
    receiver: str
    arguments: str
    #: From an argument to its keywords, if it is or holds any; then from each to its name and value.
    keywords: tuple[str, str, str] = ("", "", "")


class Offers(NamedTuple):
    """A call that declares a route, flag or subcommand, or reads an environment variable."""

    kind: Literal["route", "flag", "subcommand", "env"]
    calls: str
    name: str = "$0 =STRING"
    default: str = ""
    methods: str = ""
    #: The methods of a route when `methods` finds nothing.
    implied: tuple[str, ...] = ()
    when: str = ""
    unless: str = ""
    #: The file must hold one of these words.
    needs: str = ""
    spell: Callable[[str], Iterable[str]] = spelling.as_written


class Prefixes(NamedTuple):
    """A call that puts a path in front of routes."""

    calls: str
    path: str = "$0 =STRING"
    #: The code whose routes it governs, or the name of that code. If empty, it governs routes added to its result.
    over: str = ""
    spell: Callable[[str], Iterable[str]] = spelling.as_written
    #: It takes the place of the prefix that the router was made with.
    replaces: bool = False


class Table:
    def __init__(
        self,
        *defines: Defines,
        strings: str,
        literals: str = "",
        comments: str = "comment",
        docstrings: str = "",
        attributes: str = "",
        imports: str = "",
        layout: str = "",
        keeps_separators: str = "",
        opaque: str = "",
        expressions: str = "",
        quotes_agree: bool = False,
        tests_need_test_file: bool = False,
        calls: tuple[Calls, ...] = (),
        offers: tuple[Offers, ...] = (),
        prefixes: tuple[Prefixes, ...] = (),
    ) -> None:
        self.defines: dict[str, list[Defines]] = {}
        for row in defines:
            for node in row.nodes.split():
                self.defines.setdefault(node, []).append(row)
        self.strings = frozenset(strings.split())
        self.literals = self.strings | frozenset(literals.split())
        self.comments = frozenset(comments.split())
        #: Nodes in which a string that stands alone is a comment.
        self.docstrings = frozenset(docstrings.split())
        #: Decorators and the like, where they stand before the node that they belong to.
        self.attributes = frozenset(attributes.split())
        self.imports = frozenset(imports.split())
        #: Nodes and tokens that a formatter may add or drop with no change of meaning.
        self.layout = frozenset(layout.split())
        #: Nodes in which a semicolon or a trailing comma means something.
        self.keeps_separators = frozenset(keeps_separators.split())
        #: Nodes in which white space means something, other than strings.
        self.opaque = frozenset(opaque.split())
        #: Nodes that hold no definition or comment unless their text has one of = : { # / or a lambda's arrow.
        self.expressions = frozenset(expressions.split())
        #: Single and double quotes mean the same.
        self.quotes_agree = quotes_agree
        self.tests_need_test_file = tests_need_test_file
        self.calls = {node: row for row in calls for node in row.nodes.split()}
        self.offers = offers
        self.prefixes = prefixes
