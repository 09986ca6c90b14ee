import pytest

from truth_git.policy import override_reason
from truth_git.render.terminal import render_result, summary
from truth_git.report import Evidence, Report, Result


def shown(text, claim, source=None):
    start = text.index(claim)
    evidence = (Evidence("app.py", 4, "  X = 5\x1b"),)
    result = Result(
        "message", start, start + len(claim), claim, "value", "rule", "contradicted", "X is 5", evidence, "fix"
    )
    return render_result(result, text if source is None else source).split("\n")


def test_underline_follows_wide_characters_and_wrapped_lines():
    assert shown("Title\r\n\r\n修复: set X\r\n  to 3 now\r\n", "set X\r\n  to 3") == [
        "contradicted: X is 5 [rule]",
        "  3 | 修复: set X",
        "    |       ^^^^^",
        "  4 |   to 3 now",
        "    |   ^^^^",
        "  --> app.py:4: X = 5\ufffd",
        "  help: fix",
    ]


def test_long_line_is_cut_around_the_claim():
    line, underline = shown("a" * 5000 + " set X " + "b" * 5000, "set X")[1:3]
    assert len(line) < 170
    assert line[underline.index("^") : len(underline)] == "set X"


def test_claim_stands_alone_without_its_source():
    assert shown("Please set X", "set X", source="")[1:3] == ["    | set X", "    | ^^^^^"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Fix\r\n\r\ntruth-override: generated\r\n\r\nSigned-off-by: A\r\n", "generated"),
        ("Truth-Override: is now documented", None),
        ("Fix\n\n```\nTruth-Override: example\n```\n", None),
        ("Fix\n\n    Truth-Override: quoted\n> Truth-Override: quoted\n", None),
        ("Fix\n\nTruth-Override: \n", None),
    ],
)
def test_override_trailer(text, reason):
    assert override_reason(text) == reason


def test_a_summary_says_how_many_statements_were_checked():
    def result(start, verdict, source="message"):
        return Result(source, start, start + 2, "ab", "file", "rule", verdict, "reason")

    results = (result(0, "supported"), result(4, "doubted"), result(10, "refused"), result(20, "supported", "note:x"))
    report = Report(None, None, results, statements=((0, 9), (10, 19), (20, 29)))
    assert summary(Report.from_json(report.to_json())).endswith("1 not checked; 1 of 3 statements checked")
    assert summary(Report(None, None, statements=((0, 9),))) == "no checkable claims; 0 of 1 statement checked"
