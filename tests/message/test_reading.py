"""From text to sentences, clauses and mentions. None of this needs a repository."""

import pytest

from truth_git.message.reader import read
from truth_git.message.tokens import name_in, tokens_of


def parts(text):
    return [(each.text, each.role, each.action) for each in read(text, "commit").mentions]


@pytest.mark.parametrize(
    ("text", "kind", "name"),
    [
        ("parse_limit()", "name", "parse_limit"),
        ("`Store::open`", "name", "Store::open"),
        ("--max-age=30", "flag", "--max-age"),
        ("`retries: 3`", "assignment", "retries"),
        ("`shop sync`", "quote", "sync"),
        ("src/api.py", "path", None),
        ("/v1/orders", "route", None),
        ("v2.4.1", "version", None),
        ("250ms", "number", None),
        ("https://example.test/a_b", "link", None),
    ],
)
def test_a_mention_is_told_by_its_shape(text, kind, name):
    [token] = tokens_of(text, 0, len(text))
    assert (token.kind, name_in(token)) == (kind, name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Remove billing.py", [("billing.py", "object", "remove")]),
        ("Remove the print from billing.py", [("billing.py", "from", "")]),
        ("Add tests for cart.go", [("cart.go", "cited", "")]),
        ("Add `a_b` and drop `c_d`", [("a_b", "object", "add"), ("c_d", "object", "remove")]),
        ("`old_sum` was removed", [("old_sum", "object", "remove")]),
        ("The cart no longer calls `round_up()`", [("round_up", "cited", "remove")]),
        ("Rename a_b to c_d", [("a_b", "old", ""), ("c_d", "new", "")]),
        ("cart.py: round the total", [("cart.py", "label", "")]),
        ("Tidy\n\nNew files:\n- a.py\n- b.py", [("a.py", "object", "add"), ("b.py", "object", "add")]),
        ("删除 old_sum 函数", [("old_sum", "object", "remove")]),
    ],
)
def test_the_part_that_a_mention_plays(text, expected):
    assert parts(text) == expected


@pytest.mark.parametrize(
    "body",
    ["```\nAdd a.py\n```", "> Add a.py", "- [ ] Add a.py", "<!-- Add a.py -->", "Reviewed-by: a.py", "Add a.py?"],
)
def test_what_is_only_quoted_or_asked_has_no_mentions(body):
    assert parts(f"Tidy\n\n{body}") == []


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Tidy\n\n- Add a.py", "asserted"),
        ("Tidy\n\nPreviously a.py held it", "background"),
        ("Tidy\n\nFollow-ups:\n- Add a.py", "planned"),
        ("Tidy\n\n* one\n\n* Add a.py", "step"),
        ("Release 2.0.0\n\n- Add a.py", "step"),
    ],
)
def test_stance(text, stance):
    assert read(text, "commit").mentions[-1].clause.sentence.stance == stance


def test_a_reason_is_not_the_main_clause():
    clauses = read("Add a cache because the lookup is slow", "commit").clauses
    assert [(each.op, each.is_main) for each in clauses] == [("add", True), ("", False)]


def test_headings_and_lead_ins_state_nothing():
    text = "Tidy\n\n## Notes\n\nChanges:\n- Add a.py. Drop b.py"
    assert [text[slice(*span)] for span in read(text, "commit").statements] == ["Tidy", "Add a.py", "Drop b.py"]
