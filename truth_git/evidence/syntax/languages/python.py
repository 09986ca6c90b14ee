"""Python, with Flask, FastAPI, Django, aiohttp, argparse, click, Typer and pytest."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_TARGETS = "**pattern_list,tuple_pattern,list_pattern,list_splat_pattern =identifier"
_VALUE = ".right =assignment .right !assignment | .right !assignment"
_IS_TEST = (
    r".name ~test.* & .. =module"
    r" | .name ~test.* & .. .. =class_definition"
    r" | .name ~test.* & .. =decorated_definition !~@[\w.]*fixture.* .. =module"
    r" | .name ~test.* & .. =decorated_definition !~@[\w.]*fixture.* .. .. =class_definition"
)
_VERBS = "get post put patch delete head options"
_PATH = r"""$0 =string ~\w?["'](/.*|["']) | $path =string | $rule =string"""
_DECORATED = ".. =decorator .. .definition .name"
_OR_ELSE = "^left .. =boolean_operator ?or .right =LITERAL"
_TYPER_PARAMETER = ".. =typed_default_parameter,default_parameter .name | .. .. .. .. .. =typed_default_parameter .name"
_TYPER_DEFAULT = "^value $default | ^value $0 !ellipsis | .. .. .. .. .. =typed_default_parameter .value"


def _regex_route(pattern: str) -> list[str]:
    return [pattern.removeprefix("^").removesuffix("$")]


def _click_command(function: str) -> list[str]:
    """Click 8.2 drops these endings and older versions keep them."""
    name = function.lower().replace("_", "-")
    stem, _, ending = name.rpartition("-")
    return [name, stem] if stem and ending in ("command", "cmd", "group", "grp") else [name]


TABLE = Table(
    Defines("function_definition", "function", test=_IS_TEST),
    Defines("class_definition", "class"),
    Defines("type_alias_statement", "type", ".left **type,generic_type =identifier", ".right"),
    Defines("assignment", "variable", ".left =identifier", _VALUE),
    Defines("assignment", "field", ".left =attribute .object ~self|cls .. .attribute", _VALUE, member=True),
    Defines("assignment", "variable", f".left {_TARGETS}"),
    Defines("assignment", "key", ".left =subscript .subscript =string", _VALUE),
    Defines("named_expression", "variable", value=".value"),
    Defines("parameters", "parameter", "* **list_splat_pattern,dictionary_splat_pattern =identifier", lists=True),
    Defines("typed_parameter", "parameter", "0 **list_splat_pattern,dictionary_splat_pattern"),
    Defines("default_parameter typed_default_parameter", "parameter", value=".value"),
    Defines("pair", "key", ".key =string", ".value"),
    Defines("keyword_argument", "argument", ".value =LITERAL & .name", ".value"),
    strings="string",
    literals="integer float true false none unary_operator binary_operator list tuple set concatenated_string",
    docstrings="module block",
    attributes="decorator",
    expressions="call attribute argument_list subscript comparison_operator"
    " boolean_operator assert_statement return_statement type",
    imports="import_statement import_from_statement future_import_statement",
    layout="; parenthesized_expression line_continuation import_from_statement",
    keeps_separators="subscript tuple_pattern",
    quotes_agree=True,
    tests_need_test_file=True,
    calls=(
        Calls(
            "call",
            ".function .attribute | .function",
            ".function .object",
            ".arguments =argument_list *",
            ("=keyword_argument", ".name", ".value"),
        ),
        Calls("subscript", ".value .attribute | .value", ".value .object", ".subscript"),
        Calls("comparison_operator", "-1 .attribute", "-1 .object", "?in,not_in 0 | ~.*\\snot\\s+in\\s.* 0"),
        Calls("decorator", "attribute .attribute", "attribute .object", ""),
    ),
    offers=(
        Offers("route", _VERBS, _PATH, methods="$NAME", when=_DECORATED),
        Offers("route", "route api_route", _PATH, methods="$methods | $method", implied=("GET",), when=_DECORATED),
        Offers("route", "websocket websocket_route", _PATH, when=_DECORATED),
        Offers("route", "custom_route add_url_rule add_api_route add_route Route", _PATH, methods="$methods"),
        Offers("route", "add_get add_post add_put add_patch add_delete", _PATH, methods="$NAME"),
        Offers("route", "path", when="$1 !~include\\(.*", needs="django"),
        Offers("route", "re_path url", when="$1 !~include\\(.*", needs="django", spell=_regex_route),
        Offers("flag", "add_argument add_option addoption _addoption", "$* =string", "$default", spell=spelling.dashed),
        Offers("flag", "option", "$* =string", "$default", needs="click", spell=spelling.dashed),
        Offers("flag", "Option", "$* =string", _TYPER_DEFAULT, needs="typer", spell=spelling.dashed),
        Offers(
            "flag",
            "Option",
            _TYPER_PARAMETER,
            _TYPER_DEFAULT,
            unless="$* =string ~.-.*",
            needs="typer",
            spell=spelling.kebab_flag,
        ),
        Offers("subcommand", "add_parser"),
        Offers("subcommand", "add_command add_typer", "$name =string | $1 =string"),
        Offers("subcommand", "command group", "$0 =string | $name =string", when=_DECORATED),
        Offers(
            "subcommand",
            "command group",
            f"{_DECORATED} | =decorator .. .definition .name",
            when="$RECEIVER !~click",
            unless="$0 | $name",
            needs="click typer",
            spell=_click_command,
        ),
        Offers("env", "getenv", default=f"$1 | $default | {_OR_ELSE}"),
        Offers(
            "env",
            "get setdefault",
            default=f"$1 | $default | {_OR_ELSE}",
            when=r"$RECEIVER ~(os\.)?environ",
            needs="environ",
        ),
        Offers("env", "environ", when="$RECEIVER ~os", unless="^left .. =assignment | .. =delete_statement"),
        Offers("env", "option Option argument Argument", "$envvar **list =string", "$default", needs="envvar"),
    ),
    prefixes=(
        Prefixes("APIRouter Blueprint", "$prefix =string | $url_prefix =string"),
        Prefixes("include_router", "$prefix =string", over="$0"),
        Prefixes("register_blueprint", "$url_prefix =string", over="$0", replaces=True),
        Prefixes("mount Mount", over="$routes | $app | $1"),
        Prefixes("path", over="$1 ~include\\(.* $0"),
    ),
)
