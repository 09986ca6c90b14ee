"""C and C++, with GoogleTest, Catch2 and getopt_long."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Table

_WRAPPERS = "pointer_declarator,reference_declarator,parenthesized_declarator,attributed_declarator"
_FUNCTION = f".declarator **{_WRAPPERS} =function_declarator .declarator"
_FUNCTION_NAME = f"{_FUNCTION} **qualified_identifier =identifier,field_identifier,destructor_name,operator_name"
_DECLARED = f".declarator **{_WRAPPERS},init_declarator,array_declarator,function_declarator"
_NAME = f"{_DECLARED} =identifier,field_identifier,type_identifier"
_SCOPES = f"{_FUNCTION} **qualified_identifier =namespace_identifier"
_GTEST = ".declarator .declarator ~(TYPED_)?TEST(_[FP])? & .declarator .parameters"

TABLE = Table(
    Defines("function_definition", "case", f"{_GTEST} 1", owner=f"{_GTEST} 0", test=".body"),
    # The grammar mistakes a macro or keyword that is followed by a block for a function.
    Defines("function_definition", "function", f"{_FUNCTION_NAME} !~[A-Z_]+|if|for|while|switch", owner=_SCOPES),
    Defines("declaration field_declaration", "function", _FUNCTION_NAME),
    Defines("declaration", "variable", _NAME, ".declarator .value"),
    Defines("field_declaration", "field", _NAME, ".default_value"),
    Defines("class_specifier", "class", ".body & .name =type_identifier"),
    Defines("struct_specifier union_specifier enum_specifier", "type", ".body & .name =type_identifier"),
    Defines("type_definition", "type", _NAME),
    Defines("alias_declaration concept_definition", "type"),
    Defines("namespace_definition", "module"),
    Defines("enumerator", "variant", value=".value"),
    Defines("preproc_def preproc_function_def", "macro", value=".value"),
    Defines("parameter_declaration optional_parameter_declaration", "parameter", _NAME, ".default_value"),
    Defines("initializer_pair", "key", ".designator field_identifier", ".value"),
    Defines("call_expression", "case", ".function ~TEST_CASE|SCENARIO & .arguments 0 =STRING", test=".function"),
    strings="string_literal raw_string_literal char_literal",
    expressions="argument_list binary_expression field_expression parenthesized_expression return_statement",
    imports="preproc_include",
    calls=(
        Calls("call_expression", ".function .name | .function", "", ".arguments *"),
        Calls("initializer_list", "1", "", "*"),
    ),
    offers=(
        Offers("env", "getenv secure_getenv"),
        Offers("flag", "no_argument required_argument optional_argument", needs="getopt", spell=spelling.flag),
    ),
)
