"""YAML."""

from truth_git.evidence.syntax.table import Defines, Table

TABLE = Table(
    Defines("block_mapping_pair flow_pair", "key", ".key -1", ".value -1 !block_mapping,anchor,tag"),
    strings="double_quote_scalar single_quote_scalar",
    opaque="block_scalar plain_scalar",
)
