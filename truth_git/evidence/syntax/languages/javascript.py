"""JavaScript, TypeScript and TSX, with Express and the like, NestJS, commander and yargs."""

from truth_git.evidence.syntax import spelling
from truth_git.evidence.syntax.table import Calls, Defines, Offers, Prefixes, Table

_FUNCTIONS = "arrow_function,function_expression,generator_function"
_PATTERNS = "**object_pattern,array_pattern,rest_pattern,assignment_pattern,object_assignment_pattern,pair_pattern"
_BOUND = f"{_PATTERNS} =identifier,shorthand_property_identifier_pattern"
_KEY = "!computed_property_name"
_TITLE = ".arguments =arguments 1 & .arguments 0 =STRING"
_TEST = r"[xf]?(it|test|Deno\.test)(\.(only|skip|concurrent|serial|failing|fixme|(each|for|skipIf|runIf|if)\b.*))*"
_SUITE = r"[xf]?(test\.)?(describe|suite|context)(\.(only|skip|concurrent|serial|(each|skipIf|runIf)\b.*))*"
_EXPORTED = r".left .object ~(module\.)?exports|\w+\.prototype .. .property"
_VERBS = "get post put patch delete head options all"
_PATH = "$0 **array =STRING ~.[/*].*"
_ROUTER = (
    r"$RECEIVER $CHAIN $RECEIVER ~(?i)[\w.]*(app|router) | $RECEIVER ~(?i)[\w.]*(app|router|routes|server|fastify)"
)
_OR_ELSE = "^left .. =binary_expression ?||,?? .right =LITERAL"


TABLE = Table(
    Defines("function_declaration generator_function_declaration function_signature function_expression", "function"),
    Defines("method_definition method_signature abstract_method_signature", "method", f".name {_KEY}"),
    Defines("class_declaration abstract_class_declaration class", "class"),
    Defines("interface_declaration enum_declaration", "type"),
    Defines("type_alias_declaration", "type", value=".value"),
    Defines("internal_module module", "module"),
    Defines("enum_body", "variant", lists=True),
    Defines("enum_assignment", "variant", value=".value"),
    Defines("variable_declarator public_field_definition", "function", f".value ={_FUNCTIONS} & .name"),
    Defines("variable_declarator", "constant", ".. ?const & .name =identifier", ".value"),
    Defines("variable_declarator", "variable", ".name =identifier", ".value"),
    Defines("variable_declarator", "variable", f".name {_BOUND}", lists=True),
    Defines("field_definition", "function", f".value ={_FUNCTIONS} & .property"),
    Defines("field_definition", "field", f".property {_KEY}", ".value"),
    Defines("public_field_definition property_signature", "field", f".name {_KEY}", ".value"),
    Defines("assignment_expression", "field", ".left .object =this .. .property", ".right", member=True),
    Defines("assignment_expression", "function", f".right ={_FUNCTIONS} & {_EXPORTED}"),
    Defines("assignment_expression", "variable", _EXPORTED, ".right"),
    Defines("formal_parameters", "parameter", "* **rest_pattern =identifier", lists=True),
    Defines("assignment_pattern", "parameter", ".. =formal_parameters & .left =identifier", ".right"),
    Defines("object_assignment_pattern", "parameter", ".left =shorthand_property_identifier_pattern", ".right"),
    Defines(
        "required_parameter optional_parameter", "field", "?accessibility_modifier .pattern", ".value", member=True
    ),
    Defines("required_parameter optional_parameter", "parameter", ".pattern =identifier", ".value"),
    Defines(
        "required_parameter optional_parameter",
        "parameter",
        ".pattern * =identifier,shorthand_property_identifier_pattern",
        lists=True,
    ),
    Defines("pair", "method", f".value ={_FUNCTIONS} & .key {_KEY}"),
    Defines("pair", "key", f".key {_KEY}", ".value"),
    Defines("call_expression", "case", f".function ~{_TEST}|{_SUITE} & {_TITLE}", test=f".function ~{_TEST}"),
    Defines("jsx_attribute", "argument", "1 **jsx_expression =LITERAL & 0", "1 **jsx_expression"),
    strings="string template_string",
    literals="number true false null undefined unary_expression array",
    comments="comment html_comment",
    attributes="decorator",
    expressions="member_expression arguments binary_expression type_annotation",
    imports="import_statement",
    layout="; parenthesized_expression",
    keeps_separators="for_statement empty_statement",
    quotes_agree=True,
    calls=(
        Calls(
            "call_expression new_expression",
            ".function .property | .function | .constructor",
            ".function .object",
            ".arguments =arguments *",
            ("=object pair", ".key", ".value"),
        ),
        Calls("member_expression subscript_expression", ".object .property", ".object .object", ".property | .index"),
    ),
    offers=(
        Offers("route", _VERBS, _PATH, methods="$NAME", when=f"$1 & {_ROUTER.replace(' | ', ' | $1 & ')}"),
        Offers(
            "route",
            _VERBS,
            _PATH,
            methods="$NAME",
            when=f"$-1 ={_FUNCTIONS} & $RECEIVER !~https?|axios|request|client|\\$",
            needs="express hono fastify koa",
        ),
        Offers("route", _VERBS, "$CHAIN $NAME ~route .. .. $0 =STRING ~./.*", methods="$NAME", needs=".route("),
        Offers("route", "route", "$url =STRING", methods="$method", needs="fastify"),
        Offers("route", "Get Post Put Patch Delete", methods="$NAME", when=".. =decorator", needs="@nestjs"),
        Offers(
            "route",
            "Get Post Put Patch Delete",
            "$NAME",
            methods="$NAME",
            when=".. =decorator",
            unless="$0",
            needs="@nestjs",
            spell=lambda _: [""],
        ),
        Offers(
            "flag",
            "option requiredOption Option",
            default="$3 | $2 =LITERAL | $.default $0 | $default",
            spell=spelling.dashed,
        ),
        Offers("flag", "option", r"$0 =STRING ~.\w[\w-]*.", "$default", needs="yargs", spell=spelling.flag),
        Offers("flag", "options", "$0 =object pair .key", needs="yargs", spell=spelling.flag),
        Offers(
            "subcommand",
            "command",
            "$0 =STRING | $command =STRING",
            needs="commander yargs cac program",
            spell=spelling.first_word,
        ),
        Offers(
            "env",
            "env",
            "$0 =property_identifier,string",
            _OR_ELSE,
            when=r"!call_expression $RECEIVER ~process|Bun|import\.meta",
            unless="^left .. =assignment_expression | .. ?delete | ^function",
        ),
        Offers("env", "get", default=_OR_ELSE, when=r"$RECEIVER ~Deno\.env", needs="Deno.env"),
    ),
    prefixes=(
        Prefixes("Router", "$prefix =STRING"),
        Prefixes("basePath"),
        Prefixes("use route", over="$0 =STRING & $-1 =identifier"),
        Prefixes("register", "$prefix =STRING", over="$0"),
        Prefixes("Controller", over=".. =decorator .."),
    ),
)
