"""Rust, with axum, actix, Rocket and clap."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_IS_TEST = r"<attribute_item attribute 0 ~(\w+::)*(test|rstest|test_case|bench|quickcheck|wasm_bindgen_test)"
_VERB = "~get|post|put|patch|delete|head|options|trace"
_CLAP = "arg clap structopt"
_NOT_ITS_NAME = r".*(\bname\s*=|flatten|external_subcommand).*"
_NAMED_FIELD = ".. >>field_declaration .name"
_DEFAULT = "$default_value =LITERAL | $default_value_t =LITERAL"
_BUILT_DEFAULT = "$.default_value $0 | $CHAIN $NAME ~default_value .. .. $0"

TABLE = Table(
    Defines("function_item function_signature_item", "function", test=_IS_TEST),
    Defines("struct_item enum_item union_item trait_item associated_type", "type"),
    Defines("type_item", "type", value=".type"),
    Defines(
        "impl_item",
        "extension",
        ".type =generic_type .type .name | .type =generic_type,reference_type .type | .type .name | .type",
    ),
    Defines("mod_item", "module"),
    Defines("macro_definition", "macro"),
    Defines("field_declaration", "field"),
    Defines("enum_variant", "variant", value=".value"),
    Defines("const_item static_item", "constant", value=".value"),
    Defines("let_declaration", "variable", ".pattern =identifier", ".value"),
    Defines("let_declaration", "variable", ".pattern **tuple_pattern,mut_pattern =identifier", lists=True),
    Defines("parameter", "parameter", ".pattern =identifier"),
    Defines("field_initializer", "key", ".field", ".value"),
    # What stands inside a macro call is only tokens, so its items are known by the word before them.
    Defines(
        "macro_invocation",
        "constant",
        ".macro ~.*lazy_static & token_tree >ref | .macro ~.*thread_local & token_tree >static ~[A-Z_]+",
        lists=True,
    ),
    Defines("macro_invocation", "function", ".macro ~.*proptest & token_tree >fn", test=".macro", lists=True),
    strings="string_literal raw_string_literal char_literal",
    literals="integer_literal float_literal boolean_literal",
    comments="line_comment block_comment",
    attributes="attribute_item",
    expressions="call_expression field_expression arguments binary_expression token_tree generic_type reference_type",
    imports="use_declaration extern_crate_declaration",
    keeps_separators="tuple_pattern tuple_type",
    calls=(
        Calls(
            "call_expression",
            ".function .field | .function .name | .function",
            ".function .value | .function .path",
            ".arguments *",
        ),
        Calls("attribute", "0 .name | 0", "", ".arguments *", ("=identifier", "=identifier", "+= | =identifier")),
        Calls("macro_invocation", ".macro", "", "token_tree *"),
    ),
    offers=(
        Offers("route", "route", "$0 =STRING ~.(/.*|.)", methods=f"$1 $CHAIN $NAME {_VERB}", when="$1"),
        Offers(
            "route",
            "route to",
            "$RECEIVER $CHAIN $NAME ~resource .. .. $0 =STRING",
            methods=f"$0 $CHAIN $NAME {_VERB}",
            needs="resource(",
        ),
        Offers(
            "route", "get post put patch delete head", "=attribute $0 =STRING", methods="$NAME", needs="actix rocket"
        ),
        Offers("flag", _CLAP, "$long =STRING", _DEFAULT, needs="long", spell=spelling.flag),
        Offers("flag", _CLAP, "$short =STRING", _DEFAULT, needs="short", spell=spelling.flag),
        Offers("flag", _CLAP, f"$long ~long & {_NAMED_FIELD}", _DEFAULT, needs="long", spell=spelling.kebab_flag),
        Offers("flag", _CLAP, f"$short ~short & {_NAMED_FIELD}", _DEFAULT, needs="short", spell=spelling.initial_flag),
        Offers("flag", "long short", default=_BUILT_DEFAULT, needs="Arg::", spell=spelling.flag),
        Offers("subcommand", "subcommand", "$0 $CHAIN $NAME ~new|with_name .. .. $0 =STRING"),
        Offers("subcommand", "command clap", "$name =STRING", when=".. >>enum_variant", needs="Subcommand"),
        Offers(
            "subcommand",
            "derive",
            f"$Subcommand & .. >>enum_item .body enum_variant !/<attribute_item/~{_NOT_ITS_NAME} .name",
            needs="Subcommand",
            spell=spelling.kebab,
        ),
        Offers(
            "env",
            "var var_os",
            default="$.unwrap_or $0 $RECEIVER =STRING | $.unwrap_or_else $0 .body $RECEIVER =STRING",
            when=r"$RECEIVER ~(std::)?env",
            needs="env::",
        ),
        Offers("env", "env option_env", when="=macro_invocation", needs="env!"),
        Offers("env", _CLAP, "$env =STRING", _DEFAULT, needs="env"),
        Offers("env", "env", default=_BUILT_DEFAULT, when="$CHAIN $RECEIVER ~Arg", needs="Arg::"),
    ),
    prefixes=(
        Prefixes("scope"),
        Prefixes("nest mount", over="$1"),
        Prefixes("service merge configure", path="", over="$0"),
    ),
)
