"""JSON, with or without comments."""

from truth_git.evidence.syntax.table import Defines, Table

TABLE = Table(Defines("pair", "key", ".key", ".value !object"), strings="string")
