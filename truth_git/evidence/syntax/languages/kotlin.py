"""Kotlin, with the frameworks that it shares with Java, and Ktor."""

from truth_git.evidence.syntax.languages.java import TEST_ANNOTATION, jvm_offers, spring_prefixes
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_ARGUMENT = ("?=", "0", "-1")
_CALLED = "0 =navigation_expression navigation_suffix 0 | 0"
_LAMBDA = "call_suffix annotated_lambda | .. =call_expression call_suffix annotated_lambda"

TABLE = Table(
    Defines("class_declaration", "type", "?interface,enum type_identifier"),
    Defines("class_declaration object_declaration", "class", "type_identifier"),
    Defines("type_alias", "type", "type_identifier", ">="),
    Defines("function_declaration", "function", "simple_identifier", test=f"modifiers * {TEST_ANNOTATION}"),
    Defines("enum_entry", "variant", "simple_identifier", "value_arguments !/1 0"),
    Defines("property_declaration", "variable", "variable_declaration simple_identifier", ">="),
    Defines("class_parameter", "field", ">val | >var", ">="),
    Defines("class_parameter", "parameter", "simple_identifier /+:", ">="),
    Defines("parameter", "parameter", "simple_identifier", "+="),
    Defines("value_argument", "argument", ">= =LITERAL & 0", ">="),
    Defines("infix_expression", "key", "1 ~to & 0 =STRING", "2"),
    strings="string_literal character_literal",
    literals="integer_literal long_literal real_literal hex_literal boolean_literal null_literal",
    comments="line_comment multiline_comment",
    imports="import_list",
    layout=";",
    calls=(
        Calls("call_expression", _CALLED, "0 =navigation_expression 0", "call_suffix value_arguments *", _ARGUMENT),
        Calls(
            "annotation",
            "**annotation,constructor_invocation =user_type -1",
            "",
            "constructor_invocation value_arguments *",
            _ARGUMENT,
        ),
    ),
    offers=(
        *jvm_offers(".. .. =function_declaration"),
        Offers(
            "route", "get post put patch delete", methods="$NAME", when=_LAMBDA, unless="$RECEIVER", needs="ktor.server"
        ),
    ),
    prefixes=(*spring_prefixes(".. .. =class_declaration"), Prefixes("route", over=_LAMBDA)),
)
