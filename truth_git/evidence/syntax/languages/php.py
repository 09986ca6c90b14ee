"""PHP, with Laravel, Symfony and PHPUnit."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_ARGUMENT = ("/.name", ".name", "-1")
_OR_ELSE = "^left .. ??? .right =LITERAL | ^condition .. !/.body .alternative =LITERAL"
_IS_TEST = r".name ~test.* | .attributes * * ~Test | <comment ~.*@test\b.*"

TABLE = Table(
    Defines("function_definition", "function"),
    Defines("method_declaration", "method", test=_IS_TEST),
    Defines("class_declaration", "class"),
    Defines("interface_declaration trait_declaration enum_declaration", "type"),
    Defines("namespace_definition", "module"),
    Defines("enum_case", "variant", value=".value"),
    Defines("const_element", "constant", "0", "1"),
    Defines("function_call_expression", "constant", ".function ~define & $0 =STRING", "$1"),
    Defines("function_call_expression", "case", ".function ~it|test & $1 & $0 =STRING", test=".function"),
    Defines("property_element", "field", ".name name", ".default_value"),
    Defines("property_promotion_parameter", "field", ".name name", ".default_value", member=True),
    Defines("simple_parameter variadic_parameter", "parameter", ".name name", ".default_value"),
    Defines("assignment_expression", "variable", ".left =variable_name name", ".right"),
    Defines("assignment_expression", "field", r".left .object ~\$this .. .name =name", ".right", member=True),
    Defines("array_element_initializer", "key", "?=> 0 =STRING", "1"),
    Defines("argument", "argument", "-1 =LITERAL & .name", "-1"),
    strings="string encapsed_string",
    literals="integer float boolean null",
    imports="namespace_use_declaration",
    opaque="heredoc nowdoc",
    tests_need_test_file=True,
    calls=(
        Calls("function_call_expression", ".function", "", ".arguments *", _ARGUMENT),
        Calls("scoped_call_expression member_call_expression", ".name", ".scope | .object", ".arguments *", _ARGUMENT),
        Calls("attribute", "0", "", ".parameters *", _ARGUMENT),
        Calls("subscript_expression", "0 name", "", "1"),
    ),
    offers=(
        Offers(
            "route",
            "get post put patch delete options any",
            methods="$NAME",
            when=r"$1 & $CHAIN $RECEIVER ~Route|\$app|\$router",
        ),
        Offers("route", "Route", "$0 =STRING | $path =STRING", methods="$methods", when=".. .. .. =method_declaration"),
        Offers("flag", "addOption", default="$4", spell=spelling.flag),
        Offers("env", "getenv _ENV", default=_OR_ELSE, unless="^left .. =assignment_expression"),
        Offers("env", "env", default="$1", when="=function_call_expression"),
    ),
    prefixes=(
        Prefixes("prefix"),
        Prefixes("group", "$0 =STRING | $0 * /0/~.prefix. 1 =STRING", over="$-1"),
        Prefixes("Route", over=".. .. .. =class_declaration"),
    ),
)
