"""What holds for every text and every change."""

import tempfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.robustness.changes import laid_out, reports_on, seeded, stories
from tests.robustness.targets import PIECES, check_output, check_text, staged_example
from tests.sandbox import Sandbox
from truth_git.disclosure import without_code

BULLETS = ("- ", "* ", "+ ", "• ", "{}. ", "{}) ", "  - ")


@pytest.fixture
def facts(repo):
    with staged_example(repo) as facts:
        yield facts


@seeded(400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30), st.sampled_from(["", " "]))
@example(["İ" * 9, "🙂", "Set MAX_RETRIES to 3, all 47 tests pass"], " ")
def test_any_text_gives_spans_that_slice_it(facts, pieces, joint):
    check_text(joint.join(pieces), facts)


@seeded(60)
@given(stories())
def test_a_true_message_is_never_contradicted(story):
    texts = [laid_out(story.sentences), laid_out(story.sentences, ""), *story.sentences]
    for report in reports_on(story, *texts):
        assert not report.having("contradicted")


@seeded(40)
@given(stories(may_lie=True), st.sampled_from(BULLETS), st.integers(12, 72))
def test_layout_changes_no_verdict(story, bullet, width):
    def verdicts(*layouts):
        reports = reports_on(story, *(laid_out(story.sentences, **layout) for layout in layouts))
        return [[(" ".join(each.text.split()), each.rule, each.verdict) for each in one.results] for one in reports]

    for first, *others in (
        verdicts({}, {"bullet": bullet}, {"width": width}, {"width": width, "newline": "\r\n"}),
        verdicts({"bullet": ""}, {"bullet": "", "width": width}, {"bullet": "", "width": width, "newline": "\r\n"}),
    ):
        assert others == [first] * len(others)


@seeded(4)
@given(stories(may_lie=True), st.sampled_from(["\n", "\r\n", " \n"]), st.sampled_from(["whitespace", "verbatim"]))
def test_the_hook_and_log_agree(story, newline, cleanup):
    with tempfile.TemporaryDirectory() as folder:
        repo = Sandbox.init(folder)
        repo.commit("Start", story.before)
        repo.truth("install")
        repo.stage(story.after)
        text = laid_out(story.sentences, width=30, newline=newline)
        repo.git("-c", "truth.mode=observe", "commit", f"--cleanup={cleanup}", "-F", "-", stdin=text)
        [report] = repo.reports("log", "-n1")
    assert report["gate"] == "checked"
    assert report["hook"]["results"] == without_code(report["results"], text)


def test_a_nul_byte_in_an_agents_command_is_dropped():
    [step] = check_output("1 passed in 0.01s", "pytest \0tests/unit")
    assert step.paths == ("tests/unit",)
