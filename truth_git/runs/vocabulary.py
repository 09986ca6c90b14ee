"""The words in which people report a run. A new phrasing is a word in one of these lists."""

from __future__ import annotations

from truth_git.text.languages import mood_pattern, mood_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TICKS = frozenset("✅✓✔☑🟢")
RESULTS = TICKS | _words(
    "pass passes passed passing green clean cleanly succeed succeeds succeeded success successful successfully ok happy"
)
#: Between a subject and its result.
LINKS = _words("all both still now are is continue continues to also have has remain remains stay stays run runs ran")
#: Links only in "ran successfully" and "was successful".
ENDED = _words("was were completed completes complete finished finishes executed")
SEPARATORS = TICKS | _words(": — – - -- → -> => ( = #")
LABEL = r"(?<![\w-])(?:Tests|Build|CI)\**:\** +$"
JOINS = _words(", and & && + / plus")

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

ALL = _words("all each every full entire whole complete both")
PLAIN = _words("the our its their these those project total local")
#: Parts of a suite that every whole run includes.
GENERIC = _words("existing new unit regression other remaining related affected relevant added updated current")
#: Suites that a plain run often leaves out.
SET_APART = _words("integration e2e end-to-end acceptance functional smoke browser ui system slow benchmark live")

#: Other ways to say the same, each with a plain one that is no longer.
PARAPHRASES = (
    (r"(?<![\w*])([*_])(?=[A-Za-z\d])([^*_]{1,100})(?:\1(?![\w*])|$)", r" \2"),
    (r":white_check_mark:|:heavy_check_mark:", "✅"),
    (r"^ *✅ *:", "✅"),
    (r"\b(\d+) / (\d+)", r"\1/\2"),
    (r"\b(?:no|none of the) tests (?:fail|are failing)(?= *(?:$|[,;)]|now|any ?more))", "tests pass"),
    (r"\b100% of (?:the )?tests", "all tests"),
    (r"\b100% (pass\w*|green)", r"all \1"),
    (r"\b(?:exits|exited)(?: with)?(?: code| status)? 0\b(?= *(?:$|[,;)]|and\b))", "green"),
    (r"\bcame back (green|clean)\b", r"is \1"),
    (r"(?:'ve| have)( (?:re-?)?r)un\b", r"\1an"),
    (r"(?<=[\w`]) and (?:everything|it) (?:is )?(passed|passes|green)\b(?= *(?:$|[,;)]))", r": \1"),
    (r"\bpassed: (\d+), failed: (\d+)", r"\1 passed, \2 failed"),
    (r"\btest status\b", "tests"),
    (r"^(?:with|after) (?:this|these|the|my) (?:fix|change|patch)(?:e?s)?(?= )", ","),
    (r", so(?= (?:all |the )*tests (?:now pass|pass now))", ","),
)
#: Compiling them all would slow the hook, so only a sentence with one of these is tried.
MAY_PARAPHRASE = (
    r"^ *[*_✅]|[ (][*_]\w|check_mark|\d / |tests (?:fail|are failing)|100%|exit|came back|ve (?:re-?)?run"
    r"|and (?:everything|it) |passed:|status|^with |^after |, so "
)
#: Under such a heading, "all passing" needs no subject.
ONLY_TESTS = r"\W*(?:tests?|testing|test (?:results?|suite|status))\W*"

#: What may stand before a claim in its clause.
OPENERS = _words("and but now also verified confirmed checked locally finally then result results ran reran re-ran")
#: After one of these, the rest of the clause is an aim, a condition or a report of someone's words.
UNREAL = mood_words("condition occasion duration supposition wish aim need guess doubt hearsay past") | _words(
    "so make makes making made ensures ensuring get gets getting keep keeps keeping let lets help helps allow allows "
    "where verify verifies check checks confirm assert asserts expects expected will can cannot want not no none never "
    "nor neither before claiming report reports print prints show shows hopefully because although though even only "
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
    "except apart aside as so which consistently reliably using overall"
)
PREPOSITIONS = _words("on in under with across for without")
HARMLESS_PHRASE = (
    r"in ~?[\d.]+ ?(?:m?s|sec|min)|with (?:no|0|zero) |with (?:this|these|the) (?:change|fix|patch|commit)"
    r"|on (?:this|the final) (?:branch|commit|tree|machine)|on my (?:machine|end|side)"
    r"|with [\d.]+% |with \d+ skip|with flying"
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
    r"|\b[1-9]\d* (?:failing|failures?)(?:[,.)\n]|$)|❌|失败|失敗|除了"
)
#: Under such a heading, "tests pass" is what is wanted.
GOAL_HEADING = r"criteria|definition of done|goals?\b|requirements?\b|expect|precondition|prerequisite|ensure|only if"
TESTS_HEADING = r"\b(?:new|add\w*|these|following) .*tests|test_|_test|\.(?:test|spec)\."
PLAN_HEADING = r"\bplan\b|checklist"

CHECKS_HEADING = r"test|verif|valid|check|result"
#: The columns of a table that do not tell of the content as it is.
NOT_NOW = r"before|previous|\bold\b|\bbase|\bmain\b|master|expect|target|goal|require|criteri|without|\bwas\b"
#: After a ticked command: "(47 tests, 1.2s)".
ONLY_FIGURES = r"(?:[(),:—–-] ?|[\d.,/]+(?:m?s)? ?|(?:tests?|total|in|all|specs|examples)\b ?)+"
#: After a result, these make its sentence a story.
CONTRASTS = _words("but even if when although though unless yet while because only")
NONE_SKIPPED = r"(?i)\b(?:no tests?|nothing|none) (?:was |were |is |are )?skipped|\b(?:with )?no skip(?:s|ped tests)\b"

RAN = _words("ran reran re-ran")
VERIFIED = _words("verified tested validated confirmed checked")
BEFORE_RAN = TICKS | VERIFIED | _words("i we also then finally just and : , locally verification testing tests test")
_OPENS = r"(?:^|[,;:—(] *|\band |^[✅✓✔] *)"
_ENDS = r"(?= *(?:$|[,;.)✅]|and\b|locally\b))"
SWEEPING = _words("checks green everything regressions failures")
_STILL = r"(?: is|'s| are| now| still| have)*"
ALL_CHECKS = rf"(?i:{_OPENS}(all (?:the )?(?:local |quality )?checks{_STILL} (?:pass(?:ed|ing)?|green)){_ENDS})"
ALL_WELL = (
    rf"(?i:{_OPENS}((?:everything|all){_STILL} green|everything{_STILL} pass(?:es|ed|ing)"
    rf"|(?:no|zero|0) (?:new )?(?:regressions|failures)(?: (?:were )?(?:found|introduced|detected))?){_ENDS})"
)
#: Checks that no receipt of this clone tells of.
OTHER_CHECKS = r"(?i)\b(?:ci|github|pipeline|gate|health|doctor|security|validat\w+)\b"
PURPOSES = _words("verify confirm ensure check validate make")

_FAILS = r"fail(?:s|ed|ing|ures?)"
_ON_THE_BASE = r"(?:(?:before|without) (?:my|this|the|these) \w+|on (?:main|master))"
OLD_FAILURE = (
    r"\bpre-? ?existing,? (?:(?:and )?(?:unrelated|flaky|known|test|unit|\d+) )*(?:failures?|failing)\b"
    rf"|\b{_FAILS}\b[^.;]{{0,60}}?(?:\b(?:is|are|was|were|be|both|all)|[(,—]) ?pre-? ?existing"
    r"(?= ?(?:$|[,;:)(—-]|and\b|on\b))"
    rf"|\balready (?:failing(?= ?(?:$|[,;:)]))|{_FAILS} (?:{_ON_THE_BASE}|before$))"
    rf"|\b{_FAILS} (?:the same way |identically )?{_ON_THE_BASE} (?:too|as well)|\balso {_FAILS} {_ON_THE_BASE}"
)
MENDED = r"\b(?:fixed|resolved|addressed|now pass\w*|no longer|does not)\b"
#: Before such words, these say that the failure is mended, denied or not a test's.
NOT_A_REPORT = r"n't\b|" + mood_pattern(
    "condition supposition past",
    r"fix\w*|resolv\w*|address\w*|mend\w*|repair\w*|skip\w*|mark\w*|not|no|when",
    r"lint\w*|clippy|mypy|ruff|tsc|type\w*|build|job|request",
)
OTHER_BASE = r"\b(?:main|master|develop|trunk|upstream|ci|windows|linux|macos)\b"
UNSURE = mood_pattern("guess doubt", "likely|seems?|appears?|looks?|believe")
#: Around the name of a failing test.
BEFORE_FAILING = (
    r"\bpass\w*(?: \S+){0,3} (?:except(?: for)?|apart from|aside from|other than)$"
    r"|\b(?:only|one|single|remaining|\d+) (?:[\w-]+ ){0,2}(?:failures?|failing tests?) (?:is|are|[:(—]|is in)$"
    r"|\b[1-9]\d* (?:tests? )?(?:fail(?:s|ed|ing)?) [:(—]$"
)
STILL_FAILS = r"(?:is |are )?still fail(?:s|ing)?(?: [,;(—]|$| and\b)"
FAILS = r"(?:fails?|(?:is|are) failing)(?: [,;(—]|$)"

#: "No lint errors", "clippy reports no warnings".
FAULTS = _words("failing failed errors warnings issues failures violations")
FAULT_KINDS = {"type": "types", "typing": "types", "compile": "build", "compiler": "build", "test": "test"}
FINDS = _words("reports reported finds found shows gives has with ran runs : — → ✅")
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
