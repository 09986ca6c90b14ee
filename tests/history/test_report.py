import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.history.stories import FALSE, FILES, start
from truth_git.render.html import render_html
from truth_git.render.items import Item
from truth_git.render.markdown import render_markdown
from truth_git.render.trend import trend_of
from truth_git.report import Evidence, Notice, Report, Result

MARKUP = '</code></summary>"><script>x()</script> [a](b) ![c](d) `e` **f** ~~g~~ &amp; | \\\n# h\n\x1b[2J @i #1'


def item_saying(text, date="2025-01-01"):
    evidence = (Evidence(text, 1, text),)
    result = Result("note:" + text, 0, len(text), text, text, text, "contradicted", text, evidence, text)
    report = Report("b", "t", (result,), (Notice(text, text, evidence),), "c0ffee", "overridden", text)
    return Item(text, report, {"note:" + text: text}, text, date)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


def markdown_as_html(items, title):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(render_markdown(items, title))


@pytest.mark.parametrize("render", [render_html, markdown_as_html])
def test_markup_stays_text(render):
    page = Page(render([item_saying(MARKUP)], MARKUP))
    assert page.tags == Page(render([item_saying("plain")], "plain")).tags
    assert "<script>x()</script> [a](b) ![c](d) `e` **f** ~~g~~ &amp; | \\" in page.text
    assert "\x1b" not in page.text


def test_markdown_notifies_nobody_and_keeps_to_its_limit():
    text = render_markdown([item_saying("@team #12 https://example.test")] * 100, "Report", longest=3000)
    assert not re.search(r"@t|#1|://", text)
    assert 2000 < len(text.encode()) <= 3000
    assert "Cut short" in text


@pytest.mark.parametrize(
    ("last", "period", "bars"),
    [("2025-01-03", "day", 3), ("2025-04-01", "week", 14), ("2027-01-01", "month", 25), ("9999-12-31", "year", 2)],
)
def test_the_trend_fits_any_span_of_time(last, period, bars):
    trend = trend_of([item_saying("x"), item_saying("x", last), item_saying("x", "")])
    assert (trend.period, len(trend.bars)) == (period, bars)
    assert trend.bars[0][1] == trend.bars[-1][1] == {"contradicted": 1}


def test_the_command_writes_both_formats_without_secrets(repo):
    start(repo)
    repo.commit(f"{FALSE}\n\nAdd ghp_{'a1' * 18}.py", FILES)
    markdown = repo.truth("report").stdout
    assert "2 commits" in markdown
    assert "- **contradicted**" in markdown
    assert repo.truth("report", "-o", "out.html", "-n1", "--since", "yesterday").stdout == ""
    page = (repo.path / "out.html").read_text()
    assert "1 commit," in page
    assert "<mark>" in page
    assert not any(name in ("src", "href") for _, names in Page(page).tags for name in names)
    assert "a1a1" not in markdown + page
    assert repo.truth("report", "-o", "out.html", "nowhere").returncode == 2
    assert (repo.path / "out.html").read_text() == page
