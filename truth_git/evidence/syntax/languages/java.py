"""Java, with Spring, picocli and JUnit."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_PATH = "$0 **LIST =STRING | $value **LIST =STRING | $path **LIST =STRING".replace(
    "LIST", "element_value_array_initializer,collection_literal"
)
_MAPPINGS = "GetMapping PostMapping PutMapping PatchMapping DeleteMapping"
TEST_ANNOTATION = r"~@([\w.]+\.)?(Test|\w+Test|TestFactory|TestTemplate)\b.*"


def jvm_offers(method: str) -> tuple[Offers, ...]:
    """The frameworks that Kotlin shares. `method` leads from an annotation to the method that it stands on."""
    return (
        Offers("route", _MAPPINGS, _PATH, methods="$NAME", needs="Mapping"),
        Offers(
            "route",
            _MAPPINGS,
            "$NAME",
            methods="$NAME",
            when=method,
            unless="$0 | $value | $path",
            needs="Mapping",
            spell=lambda _: [""],
        ),
        Offers("route", "RequestMapping", _PATH, methods="$method", when=method),
        Offers(
            "flag",
            "Option Parameter",
            "$names **element_value_array_initializer,collection_literal =STRING",
            "$defaultValue | .. .. =field_declaration .declarator .value",
            needs="names",
            spell=spelling.dashed,
        ),
        Offers("subcommand", "Command", "$name =STRING", unless="$subcommands", needs="picocli"),
        Offers("env", "getenv", default=".. =elvis_expression -1 =LITERAL"),
        Offers("env", "get getOrDefault", default="$1", when=r"$RECEIVER ~System\.getenv\(\)", needs="getenv()"),
    )


def spring_prefixes(owner: str) -> tuple[Prefixes, ...]:
    return (Prefixes("RequestMapping", _PATH, over=owner),)


TABLE = Table(
    Defines("class_declaration record_declaration", "class"),
    Defines("interface_declaration enum_declaration annotation_type_declaration", "type"),
    Defines("method_declaration constructor_declaration", "method", test=f"modifiers * {TEST_ANNOTATION}"),
    Defines("annotation_type_element_declaration", "method", value=".value"),
    Defines("enum_constant", "variant", value=".arguments !/1 0"),
    Defines(
        "field_declaration constant_declaration local_variable_declaration",
        "variable",
        ".declarator .name",
        ".declarator .value",
    ),
    Defines("assignment_expression", "field", ".left .object =this .. .field", ".right", member=True),
    Defines("formal_parameter", "field", ".. .. =record_declaration & .name"),
    Defines("formal_parameter", "parameter"),
    Defines("spread_parameter", "parameter", "variable_declarator .name"),
    Defines("element_value_pair", "argument", ".value =LITERAL & .key", ".value"),
    strings="string_literal character_literal",
    literals="decimal_integer_literal hex_integer_literal decimal_floating_point_literal true false null_literal",
    comments="line_comment block_comment",
    expressions="method_invocation argument_list binary_expression expression_statement return_statement generic_type",
    imports="import_declaration",
    calls=(
        Calls("method_invocation", ".name", ".object", ".arguments *"),
        Calls(
            "annotation marker_annotation",
            ".name .name | .name",
            "",
            ".arguments *",
            ("=element_value_pair", ".key", ".value"),
        ),
    ),
    offers=jvm_offers(".. .. =method_declaration"),
    prefixes=spring_prefixes(".. .. =class_declaration,interface_declaration"),
)
