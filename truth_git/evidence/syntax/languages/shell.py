"""Shell scripts, read as Bash."""

from truth_git.evidence.syntax.table import Calls, Defines, Offers, Table

TABLE = Table(
    Defines("function_definition", "function", test=".name ~test_.*"),
    Defines("variable_assignment", "variable", "?= .name =variable_name", ".value"),
    strings="string raw_string ansi_c_string",
    layout=";",
    opaque="heredoc_body concatenation",
    tests_need_test_file=True,
    # A script's own variables look like those of the environment, so only one with a fallback counts.
    calls=(Calls("expansion", ".operator", "", "*"),),
    offers=(Offers("env", ":- := :?", r"0 ~[A-Z][A-Z\d_]+", "?:-,:= !/2 1"),),
)
