"""Ruby, with Rails, Sinatra, OptionParser, Thor, RSpec and Minitest."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_WORD = "$0 =string,simple_symbol"
_PATH = f"$path =string | {_WORD}"
_TITLE = ".block & .arguments 0 =string"
_NESTED = ".block .body call"
_OR_ELSE = "^left .. =binary ?|| .right =LITERAL"

TABLE = Table(
    Defines("method singleton_method", "function", test=".name ~test_.*"),
    Defines("class", "class", ".name .name | .name", owner=".name .scope"),
    Defines("module", "module", ".name .name | .name", owner=".name .scope"),
    Defines("assignment", "constant", ".left =constant", ".right"),
    Defines("assignment", "variable", ".left =identifier,global_variable", ".right"),
    Defines("assignment", "field", ".left =instance_variable,class_variable", ".right", member=True),
    Defines("operator_assignment", "field", "?||= .left =instance_variable", ".right", member=True),
    Defines(
        "method_parameters",
        "parameter",
        "* **splat_parameter,hash_splat_parameter,block_parameter =identifier",
        lists=True,
    ),
    Defines("optional_parameter keyword_parameter", "parameter", value=".value"),
    Defines("pair", "key", ".. =hash & .key =hash_key_symbol,simple_symbol,string", ".value"),
    Defines("pair", "argument", ".value =LITERAL & .key =hash_key_symbol,simple_symbol,string", ".value"),
    Defines("call", "case", f".method ~[xf]?it|specify|example|scenario|test & {_TITLE}", test=".block"),
    Defines("call", "case", f".method ~describe|context|feature & {_TITLE}"),
    Defines("call", "field", ".method ~attr_(reader|writer|accessor) & .arguments simple_symbol", lists=True),
    Defines("call", "method", ".method ~define_method|alias_method|scope & .arguments 1 & .arguments 0 =simple_symbol"),
    strings="string",
    literals="integer float true false nil simple_symbol array",
    layout=";",
    opaque="heredoc_body regex",
    tests_need_test_file=True,
    calls=(
        Calls("call", ".method", ".receiver", ".arguments *", ("=pair", ".key", ".value")),
        Calls("element_reference", ".object", "", "1"),
    ),
    offers=(
        Offers(
            "route",
            "get post put patch delete",
            f"{_WORD} | .arguments 0 =pair .key =string",
            methods="$NAME",
            unless="$RECEIVER",
            needs="routes.draw",
        ),
        Offers("route", "match", _WORD, methods="$via", unless="$RECEIVER", needs="routes.draw"),
        Offers("route", "resources resource", "$path =string | $* =simple_symbol", needs="routes.draw"),
        Offers("route", "root", "$NAME", implied=("GET",), needs="routes.draw", spell=lambda _: [""]),
        Offers(
            "route", "get post put patch delete", "$0 =string ~./.*", methods="$NAME", when=".block", unless="$RECEIVER"
        ),
        Offers("flag", "on on_head on_tail", "$* =string", needs="OptionParser optparse opts.", spell=spelling.dashed),
        Offers("flag", "option method_option class_option", _WORD, "$default", needs="Thor", spell=spelling.kebab_flag),
        Offers("subcommand", "desc", when="$1", needs="Thor", spell=spelling.first_word),
        Offers("env", "ENV", default=_OR_ELSE, unless="^left .. =assignment"),
        Offers("env", "fetch key?", default="$1 | .block .body -1 =LITERAL", when="$RECEIVER ~ENV", needs="ENV"),
    ),
    prefixes=(
        Prefixes("namespace scope", _PATH, over=".block"),
        Prefixes("resource", _PATH, over=".block"),
        Prefixes("resources", _PATH, over=f"{_NESTED} /.method/~collection | {_NESTED} /$on/~:collection"),
        Prefixes(
            "resources",
            _PATH,
            over=f"{_NESTED} /.method/~member | {_NESTED} /$on/~:member",
            spell=lambda name: [f"{name}/:id"],
        ),
        Prefixes(
            "resources",
            _PATH,
            over=f"{_NESTED} !/.method/~member|collection !/$on",
            spell=lambda name: [f"{name}/:{name.removesuffix('s')}_id"],
        ),
    ),
)
