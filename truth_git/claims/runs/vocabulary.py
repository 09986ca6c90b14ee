"""The words in which people report a run. A new phrasing is a word in one of these lists."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RESULTS = _words("pass passes passed passing green clean cleanly succeed succeeds succeeded successful ok happy")
#: Between a subject and its result.
LINKS = _words("all both still now are is continue continues to also have has remain remains stay stays run runs ran")
SEPARATORS = _words(": — – - -- → -> => ( = #")
LABELS = ("Tests: ", "Build: ")
JOINS = _words(", and & + / plus")

TEST_NOUNS = _words("tests suite suites specs doctests testsuite test spec")
SINGULAR = _words("test spec")
#: The kind of check that each noun names.
NOUNS = {
    **dict.fromkeys(("lint", "lints", "linting", "linter", "linters"), "lint"),
    **dict.fromkeys(("typecheck", "typechecks", "typechecking", "type-check", "type-checks", "type-checking"), "types"),
    **dict.fromkeys(("type check", "type checks", "type checking", "type checker", "types"), "types"),
    **dict.fromkeys(("formatting", "formatter", "format", "fmt", "format check"), "format"),
    **dict.fromkeys(("build", "builds", "compilation"), "build"),
    **dict.fromkeys(("lint check", "lint checks"), "lint"),
}
#: The tool that each name means, and its kind.
TOOL_NAMES = {
    **{name: (name, "test") for name in "pytest unittest jest vitest mocha rspec nextest".split()},
    **{name: (name, "lint") for name in "ruff flake8 pylint eslint clippy golangci-lint staticcheck biome".split()},
    **{name: (name, "lint") for name in "rubocop shellcheck".split()},
    **{name: (name, "types") for name in "mypy pyright tsc".split()},
    **{name: (name, "format") for name in "black isort prettier rustfmt gofmt".split()},
    **dict.fromkeys(("pre-commit", "pre-commit hooks", "pre-commit checks"), ("pre-commit", "hooks")),
    "vet": ("go vet", "lint"),
}
#: Words that begin a command written without backticks.
COMMAND_STARTS = _words("go cargo npm pnpm yarn make just mvn gradle ./gradlew ./mvnw python python3 uv tox nox")
SUBCOMMANDS = _words("test vet build check clippy fmt run lint format typecheck verify package nextest pytest")

ALL = _words("all every full entire whole complete both")
PLAIN = _words("the our its their these those project total local")
#: Parts of a suite that every whole run includes.
GENERIC = _words("existing new unit regression other remaining related affected relevant added updated current")
#: Suites that a plain run often leaves out.
SET_APART = _words("integration e2e end-to-end acceptance functional smoke browser ui system slow benchmark live")

#: What may stand before a claim in its clause.
OPENERS = _words("and but now also verified confirmed checked locally finally then result results ran reran re-ran")
#: After one of these, the rest of the clause is an aim, a condition or a report of someone's words.
UNREAL = _words(
    "so make makes making made ensure ensures ensuring get gets getting keep keeps keeping let lets help helps allow "
    "allows if when whenever until unless once whether while where verify verifies check checks confirm assert asserts "
    "require requires expect expects expected should would will must could may might can cannot need needs want "
    "not no none never nor neither previously before formerly say says said claim claims claimed claiming report "
    "reports print prints show shows assume assuming hope hopefully probably because although though even only "
    "some most many few several"
)
#: These end the words that describe a subject.
NOT_MODIFIERS = _words(
    "a an that which who this to of in on at by for from with without as or than after against under is are was were "
    "be been has have had it they we i you there why how fix fixes add adds remove update skip run ran mark see"
).union(UNREAL, OPENERS)

#: What may follow a result, as other words would be its object: "the tests pass the config to the server".
TRAILERS = _words(
    "locally now again still cleanly unchanged unmodified successfully and too fine here including after via but "
    "except apart aside as consistently reliably using overall"
)
PREPOSITIONS = _words("on in under with across for without")
HARMLESS_PHRASE = (
    r"in ~?[\d.]+ ?(?:m?s|sec|min)|with (?:no|0|zero) |with (?:this|these|the) (?:change|fix|patch|commit)"
    r"|on (?:this|the final) (?:branch|commit|tree|machine)|on my machine|with [\d.]+% |with \d+ skip|with flying"
    r"|without (?:any )?(?:change|modif|error|warning|regression|issue|failure)"
)
PLACES = r"\b(?:ci|windows|linux|mac(?:os)?|ubuntu|docker|python|node|platforms?|github|arm64|runners?)\b|[`=]| -"
#: Anywhere in a message, this says that not everything passes.
ADMISSION = (
    r"(?:pre-?existing|unrelated|known|remaining|flaky|expected)\b[^.\n]{0,40}\bfail|\bxfail"
    r"|\bfail\w*[^.\n]{0,50}\b(?:pre-?existing|unrelated|on (?:main|master)|flaky|as before)"
    r"|\bstill fail|\bpass\w*[^.\n]{0,30}\b(?:except|apart from|aside from|other than|save for|bar|but)\b"
    r"|\b(?:except|apart from|aside from|other than)\b[^.\n]{0,60}\bpass"
    r"|(?<![\d.])[1-9]\d* (?:tests? )?(?:failed|fails?)\b"
    r"|\b[1-9]\d* (?:failing|failures?)(?:[,.)\n]|$)|失败|失敗|除了"
)
#: Under such a heading, "tests pass" is what is wanted.
WISHFUL_HEADING = (
    r"criteria|definition of done|goals?\b|requirements?\b|expect|precondition|prerequisite|ensure|only if"
)
TESTS_HEADING = r"\b(?:new|add\w*|these|following) .*tests|test_|_test|\.(?:test|spec)\."
PLAN_HEADING = r"\bplan\b|checklist"

#: "No lint errors", "clippy reports no warnings".
FAULTS = _words("errors warnings issues failures violations")
FAULT_KINDS = {"type": "types", "typing": "types", "compile": "build", "compiler": "build", "test": "test"}
FINDS = _words("reports reported finds found shows gives has")
#: "It still compiles", "builds cleanly".
BUILD_VERBS = _words("builds compiles")
BUILT_THINGS = _words("it everything code project crate workspace tree the still now all also")
BUILD_MANNERS = _words("clean cleanly successfully fine ok")

DENIALS = _words("not never doesn't don't didn't would should")
PROOF = (
    r"\bfail(?:s|ed)? (?:without|before|prior to) (?:the|this|that|these|my) (?:[\w-]+ )?(?:fix|change|patch|commit)\w*"
    r"|\bfail(?:s|ed)? (?:on|against) (?:the )?(?:old|previous|unfixed|pre-fix|unpatched) code"
    r"|\bfail(?:s|ed)? (?:before|without(?: it)?),? and pass(?:es|ed)? (?:after|with)"
)

CHINESE_NOUNS = {
    **dict.fromkeys(("测试用例", "测试", "測試", "用例", "单测"), "test"),
    **dict.fromkeys(("类型检查", "類型檢查"), "types"),
    **dict.fromkeys(("lint 检查", "lint", "代码检查", "静态检查"), "lint"),
    **dict.fromkeys(("编译", "編譯", "构建", "構建"), "build"),
}
CHINESE_ALL = "所有|全部|全量"
CHINESE_TOPICS = {
    "单元": "unit",
    "單元": "unit",
    "集成": "integration",
    "现有": "existing",
    "新增": "new",
    "回归": "regression",
}
CHINESE_LINKS = "均|都|已经|已|全部|全|仍然|仍|也|运行|执行"
CHINESE_RESULTS = "通过|通過|成功|全绿"
#: What may stand before a claim in its clause: "locally", "verified", "and".
CHINESE_OPENERS = "本地|已验证|经验证|现在|目前|并且|且"
