"""Go, with net/http, gin, chi, echo, gorilla, cobra, pflag and flag."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_VERBS = "GET POST PUT PATCH DELETE HEAD OPTIONS Get Post Put Patch Delete Head Options Any"
_PATH = '$0 =STRING ~.([A-Z]+\\s+)?/.*|""'
_TYPES = (
    "Bool String Int Int32 Int64 Uint Uint64 Float64 Duration StringSlice StringArray IntSlice StringToString".split()
)
_PFLAG = r"$RECEIVER ~(?i).*flags(\(\))?|pflag|fs?|.*flagset"
_FLAG = r"$RECEIVER ~flag"


def _flag_calls(ending: str) -> str:
    return " ".join(name + ending for name in _TYPES)


TABLE = Table(
    Defines("function_declaration", "function", test=r".name ~(Test|Benchmark|Fuzz|Example)([^a-z].*)? !~TestMain"),
    Defines(
        "method_declaration",
        "method",
        owner=".receiver * .type **pointer_type =type_identifier | .receiver * .type **pointer_type .type",
        test=r".name ~Test[^a-z].* & .parameters ~\(\) & .receiver ~.*Suite\)",
    ),
    Defines("method_elem", "method"),
    Defines("type_spec type_alias", "type"),
    Defines("field_declaration", "field"),
    Defines("const_spec", "constant", ".name =identifier", value=".value *"),
    Defines("var_spec", "variable", value=".value *"),
    Defines("short_var_declaration", "variable", ".left identifier", ".right *"),
    Defines("parameter_declaration variadic_parameter_declaration", "parameter"),
    Defines("keyed_element", "key", ".key identifier,interpreted_string_literal,raw_string_literal", ".value"),
    Defines(
        "call_expression",
        "case",
        ".function .field ~Run & .arguments 1 =func_literal & .arguments 0 =STRING",
        test=".function",
    ),
    strings="interpreted_string_literal raw_string_literal",
    expressions="call_expression selector_expression argument_list binary_expression expression_statement"
    " return_statement expression_list",
    imports="import_declaration",
    layout=";",
    keeps_separators="for_clause",
    tests_need_test_file=True,
    calls=(
        Calls("call_expression", ".function .field | .function", ".function .operand", ".arguments *"),
        Calls("composite_literal", ".type .name", ".type .package", ".body *", ("=keyed_element", ".key", ".value *")),
    ),
    offers=(
        Offers("route", "Handle HandleFunc", _PATH, methods="$.Methods $*", when="$1"),
        Offers("route", "Handle Method MethodFunc", "$1 =STRING ~./.*", methods="$0", when="$2"),
        Offers(
            "route",
            _VERBS,
            _PATH,
            methods="$NAME",
            when="$1 & $-1 =identifier,selector_expression,func_literal,call_expression",
            unless=r"$RECEIVER ~(?i)http|.*client",
            needs="gin-gonic go-chi labstack gofiber httprouter gin. chi. echo.",
        ),
        Offers(
            "flag",
            _flag_calls("") + " " + _flag_calls("P"),
            default="$2 & $-2",
            when=_PFLAG,
            needs="flag Flag",
            spell=spelling.flag,
        ),
        Offers(
            "flag",
            _flag_calls("P") + " CountP",
            "$1 =STRING",
            "$3 & $2",
            when=_PFLAG,
            needs="flag Flag",
            spell=spelling.flag,
        ),
        Offers(
            "flag",
            _flag_calls("Var") + " " + _flag_calls("VarP"),
            "$1 =STRING",
            "$-2",
            when=_PFLAG,
            needs="flag Flag",
            spell=spelling.flag,
        ),
        Offers("flag", _flag_calls("VarP"), "$2 =STRING", "$3", when=_PFLAG, needs="flag Flag", spell=spelling.flag),
        Offers(
            "flag", "Var VarP CountVar CountVarP", "$1 =STRING", when=_PFLAG, needs="flag Flag", spell=spelling.flag
        ),
        Offers("flag", _flag_calls(""), default="$1", when=_FLAG, needs="flag.", spell=spelling.either_dash),
        Offers("flag", _flag_calls("Var"), "$1 =STRING", "$2", when=_FLAG, needs="flag.", spell=spelling.either_dash),
        Offers("flag", _flag_calls("Flag"), "$Name =STRING", "$Value", needs="urfave", spell=spelling.flag),
        Offers(
            "subcommand", "Command", "$Use =STRING", unless=".. .. .. ~root.*", needs="cobra", spell=spelling.first_word
        ),
        Offers("subcommand", "Command", "$Name =STRING", needs="urfave"),
        Offers("flag", "Count CountP", when=f"$1 & {_PFLAG}", needs="flag Flag", spell=spelling.flag),
        Offers("env", "Getenv LookupEnv"),
    ),
    prefixes=(
        Prefixes("Group PathPrefix"),
        Prefixes("Route Mount", over="$1"),
        Prefixes("Group", over="$-1 =func_literal"),
        Prefixes("StripPrefix", over="$1"),
    ),
)
