"""Swift, with XCTest, Swift Testing and ArgumentParser."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Table

_IS_TEST = r"modifiers attribute ~@Test\b.* | .name ~test.* & .. .. inheritance_specifier ~.*(TestCase|Tests?)"
_PROPERTY = ".. .. .name .bound_identifier"

TABLE = Table(
    Defines("class_declaration", "extension", "?extension .name -1"),
    Defines("class_declaration", "class", "?class,actor .name"),
    Defines("class_declaration protocol_declaration", "type"),
    Defines("typealias_declaration associatedtype_declaration", "type", ".name =type_identifier"),
    Defines(
        "function_declaration protocol_function_declaration", "function", ">func =simple_identifier", test=_IS_TEST
    ),
    Defines("init_declaration", "method", ".name ~init"),
    Defines("enum_entry", "variant", value=".raw_value"),
    Defines("property_declaration protocol_property_declaration", "variable", ".name .bound_identifier", ".value"),
    Defines("assignment", "field", r"?= .target ~self\.\w+ * .suffix .suffix", ".result", member=True),
    Defines("parameter", "parameter", ".name =simple_identifier", "+="),
    Defines("dictionary_literal", "key", ".key =STRING", ".value", lists=True),
    Defines("value_argument", "argument", ".value =LITERAL & .name", ".value"),
    strings="line_string_literal multi_line_string_literal raw_string_literal",
    literals="integer_literal real_literal hex_literal boolean_literal",
    comments="comment multiline_comment",
    imports="import_declaration",
    layout=";",
    calls=(
        Calls("call_expression", "0 .suffix .suffix | 0", "0 .target", "call_suffix value_arguments *"),
        Calls("attribute", "user_type 0", "", ""),
    ),
    offers=(
        Offers(
            "flag",
            "Option Flag",
            _PROPERTY,
            ".. .. .value",
            unless=r"~.*name:.* | ~@Flag.* .. .. type_annotation !~.*\b(Bool|Int)\??",
            needs="ArgumentParser",
            spell=spelling.kebab_flag,
        ),
        Offers("env", "environment", default=".. .if_nil =LITERAL", when=r"$RECEIVER ~ProcessInfo\.processInfo"),
    ),
)
