"""C#, with ASP.NET, System.CommandLine, xUnit, NUnit and MSTest."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_IS_TEST = r"attribute_list attribute .name ~(\w+\.)*(\w*Fact|\w*Theory|Test|TestCase|\w*TestMethod)"
_ARGUMENT = ("/.name", ".name", "-1")
_HTTP = "HttpGet HttpPost HttpPut HttpPatch HttpDelete"

TABLE = Table(
    Defines("class_declaration record_declaration", "class"),
    Defines("struct_declaration interface_declaration enum_declaration delegate_declaration", "type"),
    Defines("namespace_declaration file_scoped_namespace_declaration", "module"),
    Defines("method_declaration constructor_declaration local_function_statement", "function", test=_IS_TEST),
    Defines("property_declaration", "field", value=".value **arrow_expression_clause"),
    Defines("enum_member_declaration", "variant", value=".value"),
    Defines(
        "field_declaration", "constant", "modifier ~const & * variable_declarator .name", "* variable_declarator >="
    ),
    Defines(
        "field_declaration event_field_declaration local_declaration_statement",
        "variable",
        "variable_declaration variable_declarator .name",
        "variable_declaration variable_declarator >=",
    ),
    Defines("parameter", "field", ".. .. =record_declaration & .name", ">="),
    Defines("parameter", "parameter", value=">="),
    Defines(
        "assignment_expression",
        "key",
        ".. =initializer_expression & .left **element_binding_expression,argument",
        ".right",
    ),
    Defines("assignment_expression", "field", r"?= .left ~this\.\w+ .name", ".right", member=True),
    Defines("argument attribute_argument", "argument", "-1 =LITERAL & .name", "-1"),
    strings="string_literal verbatim_string_literal raw_string_literal"
    " interpolated_string_expression character_literal",
    literals="integer_literal real_literal boolean_literal null_literal",
    imports="using_directive",
    calls=(
        Calls(
            "invocation_expression", ".function .name | .function", ".function .expression", ".arguments *", _ARGUMENT
        ),
        Calls("object_creation_expression", ".type =generic_name 0 | .type", "", ".arguments *", _ARGUMENT),
        Calls("attribute", ".name", "", "attribute_argument_list *", _ARGUMENT),
    ),
    offers=(
        Offers("route", f"MapGet MapPost MapPut MapPatch MapDelete {_HTTP}", methods="$NAME"),
        Offers("route", _HTTP, "=attribute $NAME", methods="$NAME", unless="$0", spell=lambda _: [""]),
        Offers("flag", "Option", "$* =STRING", needs="CommandLine", spell=spelling.dashed),
        Offers("subcommand", "Command", needs="CommandLine"),
        Offers("env", "GetEnvironmentVariable", default="^left .. ??? .right =LITERAL"),
    ),
    prefixes=(Prefixes("MapGroup"), Prefixes("Route", over=".. .. =class_declaration,method_declaration")),
)
