"""TOML."""

from truth_git.evidence.syntax.table import Defines, Table

_KEY = "0 =dotted_key -1 | 0"
_OUTER_KEYS = "0 =dotted_key 0 **dotted_key"

TABLE = Table(
    Defines("pair", "key", _KEY, "1", owner=_OUTER_KEYS),
    Defines("table table_array_element", "key", _KEY, owner=_OUTER_KEYS),
    strings="string",
)
