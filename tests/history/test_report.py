import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tests.history.stories import FALSE, FILES, start
from truth_git.render.html import render_html
from truth_git.render.items import Item
from truth_git.render.markdown import render_markdown
from truth_git.render.marking import passages_of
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
    assert '<mark class="contradicted">' in page
    assert not any(name in ("src", "href") for _, names in Page(page).tags for name in names)
    assert "a1a1" not in markdown + page
    assert repo.truth("report", "-o", "out.html", "nowhere").returncode == 2
    assert (repo.path / "out.html").read_text() == page


def claim(text, words, verdict="supported", shift=0):
    start = text.index(words) + shift
    return Result("message", start, start + len(words), words, "file", f"rule-{verdict}", verdict, f"why {verdict}")


def test_claims_are_marked_where_they_stand_and_no_word_is_lost():
    text = "Add a.py and b.py\n\nSome prose.\n- drop\n  c.py,\n  a.py\n\nThe end"
    moved = claim(text, "drop\n  c.py", "doubted", shift=7)
    lost = Result("message", 0, 4, "gone", "file", "rule", "refused", "why")
    passages = list(passages_of(text, [claim(text, "b.py", "contradicted"), moved, claim(text, "a.py and b.py"), lost]))
    marked = [
        "".join(p.text if p.claim is None else f"<{each.claims[p.claim].verdict[0]}:{p.text}>" for p in each.pieces)
        for each in passages
    ]
    assert marked == ["Add <s:a.py and ><c:b.py>", "Some prose.", "- <d:drop\n  c.py>,\n  a.py", "The end", "<r:gone>"]


@pytest.mark.parametrize(("render", "fold"), [(render_markdown, "<details>"), (render_html, '<details id="rest">')])
def test_what_is_wrong_comes_first_and_the_rest_is_folded(render, fold):
    def item(verdict):
        return Item(verdict, Report("b", "t", (claim("Words", "Words", verdict),)), {"message": "Words"})

    required = item("refused")._replace(title="lacks a receipt")
    items = [item("supported"), item("refused"), item("doubted"), required.failing_on(required.report.results)]
    shown, _, folded = render([*items, item("contradicted")], "Report").partition(fold)
    assert "3 commits need a look." in shown
    assert re.findall(r"why (\w+)", shown) == ["contradicted", "refused", "doubted"]
    assert re.findall(r"why (\w+)", folded) == ["supported", "refused"]
    assert "not checked" in folded


def test_a_fold_that_is_cut_short_is_closed():
    text = render_markdown([Item("Fine", Report("b", "t", (claim("Words", "Words"),)))] * 200, "Report", longest=2000)
    assert text.index("<details>") < text.index("</details>") < text.index("Cut short")


def test_code_is_quoted_only_on_request(repo):
    start(repo)
    repo.commit("Set MAX_RETRIES to 3. Tests pass.", {"app.py": "MAX_RETRIES = 3  # zebra\n"})
    plain, quoting = (repo.truth("report", "--format=html", *more).stdout for more in ([], ["--quotes"]))
    assert "app.py:1" in plain and "zebra" not in plain and "zebra" in quoting
    assert "git truth run --on" in plain and "[redacted]" not in plain
