"""How each language skips a test, asserts, and leaves a function unwritten.

A pattern is searched for in `code.spelled`: no comments, every string as "", and a space only between two words.
"""

from typing import NamedTuple

from truth_git.evidence.syntax.filenames import language_of


class Idioms(NamedTuple):
    #: Switches a test off. One that takes a condition is left out.
    skip: str
    #: Switches all other tests off.
    focus: str = "(?!)"
    #: An assertion that a value is exactly so, and one that many values meet.
    exact: str = "(?!)"
    loose: str = "(?!)"
    #: Languages whose files can use its names.
    family: str = ""


ASSERTS = (
    r"(?i:\b(?:assert(?!ion)|refute|xctassert|expect(?=[({_.])|should(?=[.A-Z]))|\brequire\.\w+\(|\bt\.(?:error|fatal))"
)
#: An assertion that cannot fail.
VACUOUS = (
    r"(?i:assert\w*(?:\.\w*true|\.ok)?[ !]?\(?(?:t,)?true\)?;?$|^assert\b.*\bor true$|expect\(true\)\.\w+\(true\))"
    r"|^except AssertionError:(?:pass)?$"
)
#: The whole of a body that says it is not written, and of one that does nothing. Here strings keep their text.
UNWRITTEN = (
    r"(?:todo|unimplemented)!\(.*\)|TODO\(.*\)|(?:raise|throw)[\w. \\]*NotImplemented\w*(?:[(,].*)?"
    r"|(?:raise|throw|panic|fatalError|return ?(?:nil,|\"\",)?(?:errors\.New|fmt\.Errorf|Err))[^;]{0,80}"
    r"(?i:not (?:yet )?implemented|unimplemented|\btodo\b|implement me)[^;\"'`]*[\"'`][)\w,]*"
)
IDLE = r"(?i:|pass|\.\.\.|:|(?:return ?)?(?:(?:none|null|nil|true|false|0|\"\"|\[\]|\{\}|ok\(\(\)\)),?)*)"

_XUNIT = r"[aA]ssert(?:Equals?|Same|\w+Equals?)\(|\.isEqualTo\("
_XUNIT_LOOSE = r"[aA]ssert(?:NotNull|IsNotNone|NotEmpty|IsInstance|InstanceOf|Greater\w*)\(|\.isNot(?:Null|Empty)\("
_JVM = Idioms(r"^@(?:Disabled|Ignore)\b|\bassumeTrue\(false", exact=_XUNIT, loose=_XUNIT_LOOSE, family="jvm")
_C = Idioms(r"\bDISABLED_\w|^GTEST_SKIP\(|^SKIP\(", exact=r"_(?:STR)?EQ\(", loose=r"_(?:NE|G[ET])\(", family="c")
_JAVASCRIPT = Idioms(
    r"\b(?:it|test|describe|suite|context)\.(?:skip|fixme|failing)\(\"\"|^x(?:it|test|describe)\(|^this\.skip\(",
    r"\b(?:it|test|describe|suite|context)\.only\b|^f(?:it|describe)\(\"\"",
    r"\.to(?:Be|Equal|StrictEqual|HaveLength)\(|\.(?:equal|\w*[sS]trictEqual|deepEqual)\(",
    r"\.toBe(?:Defined|Truthy|GreaterThan\w*|InstanceOf)\(|\.not\.toBe(?:Null|Undefined)\(|assert(?:\.ok)?\([\w.]+\)"
    r"|Equal\(expect\.anything\(\)\)",
    "javascript",
)
_IDIOMS = {
    "python": Idioms(
        r"^(?:@|pytestmark=)[\w.]*mark\.(?:skip\b|xfail(?:$|\((?:reason|strict|\)))|skipif\(True)|^pytest\.(?:skip|xfail)\("
        r"|^@(?:unittest\.)?(?:skip|expectedFailure)\b|^self\.skipTest\(|^raise (?:unittest\.)?SkipTest",
        exact=rf"^assert\b.*==|{_XUNIT}",
        loose=r"^assert\b(?!.*==)(?:.*(?:is not None|[<>]=?[\d.]+)$| \S+ in[(\[{]| isinstance\(| [\w.]+(?:\(.*\))?$)|"
        + _XUNIT_LOOSE,
    ),
    **dict.fromkeys(("javascript", "typescript", "tsx"), _JAVASCRIPT),
    "go": Idioms(
        r"^[tb]\.Skip(?:f|Now)?\(|^//go:build ignore", exact=r"\.Equal\w*\(", loose=r"\.Not(?:Nil|Empty|Zero)\("
    ),
    "rust": Idioms(r"^#\[ignore\b", exact=r"^assert_eq!", loose=r"^assert!.*(?:\.is_(?:ok|some)\(\)|>=?0)\)"),
    "java": _JVM,
    "kotlin": _JVM,
    "c": _C,
    "cpp": _C,
    "csharp": Idioms(
        r"^\[(?:(?:Fact|Theory)\(Skip=(?!.*Skip)|Ignore\b|Skip\()|^Assert\.(?:Ignore|Inconclusive)\(",
        exact=r"Assert\.(?:Are)?Equal\(|\.Should(?:\(\)\.)?Be\(",
        loose=r"Assert\.(?:Is)?Not(?:Null|Empty)\(|NotBeNull\(",
    ),
    "ruby": Idioms(
        r"^(?:skip|pending)(?:\(?\"\"\)?)?$|^x(?:it|describe|context|specify)\b|^(?:it|describe)\b.*(?::skip|skip:true)",
        r"^f(?:it|describe|context)\b|^(?:it|describe|context)\b.*(?::focus|focus:true)",
        r"^assert_equal\b|\.to eql?\b",
        r"^(?:assert_not_nil|refute_nil)\b|\.to be_(?:truthy|present|a)\b|not_to be_nil",
    ),
    "php": Idioms(
        r"^\$this->markTest(?:Skipped|Incomplete)\(|\)->skip\((?:\"\")?\)", r"\)->only\(\)", _XUNIT, _XUNIT_LOOSE
    ),
    "swift": Idioms(r"^throw XCTSkip\(|\.disabled\((?:\"\")?\)", exact=r"XCTAssertEqual\(", loose=r"XCTAssertNotNil\("),
    "shell": Idioms(r"^(?:skip|startSkipping)\b", exact=r"^assertEquals\b", loose=r"^assertNotNull\b"),
}


def idioms_of(path: str) -> Idioms | None:
    """None for a file that is not in a programming language with a table."""
    language = language_of(path) or ""
    idioms = _IDIOMS.get(language)
    return idioms and idioms._replace(family=idioms.family or language)
