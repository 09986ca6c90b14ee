import pytest

from tests.claims.scenes import edited, said

CLAIM = "Tidy\n\nNo behaviour change."
CODE = {
    "a.py": "def fits(n):\n    return n < 10\n",
    "a.ts": "function fits(n: number) {\n  return n < 10;\n}\n",
    "a.go": "package a\nfunc fits(n int) bool {\n\treturn n < 10\n}\n",
    "a.rs": "fn fits(n: u8) -> bool {\n    n < 10\n}\n",
    "A.java": "class A {\n  boolean fits(int n) {\n    return n < 10;\n  }\n}\n",
    "a.kt": "fun fits(n: Int): Boolean {\n  return n < 10\n}\n",
    "a.c": "int fits(int n) {\n  return n < 10;\n}\n",
    "A.cs": "class A {\n  bool fits(int n) {\n    return n < 10;\n  }\n}\n",
    "a.rb": "def fits(n)\n  n < 10\nend\n",
    "a.php": "<?php\nfunction fits($n) {\n  return $n < 10;\n}\n",
    "a.swift": "func fits(n: Int) -> Bool {\n  return n < 10\n}\n",
    "a.sh": "fits() {\n  (( n < 10 ))\n}\n",
}
LOW = "def low(a, b):\n    least = min(a, b)\n    return least\n"
HIGH = "def high(a, mode='fast'):\n    if a:\n        return os.sep\n    return 1000\n"
APP = {"app.py": f"import os\n\n{LOW}\n{HIGH}", "test_app.py": "def test_it():\n    assert high(0) == 7\n"}


@pytest.mark.parametrize("path", CODE)
def test_each_language(path):
    before = {path: CODE[path]}
    assert said(CLAIM, before, edited(before, "10", "11")).startswith("doubted behaviour-changed: 10 becomes 11 at")
    assert "< becomes <=" in said(CLAIM, before, edited(before, "n <", "n <="))
    used = {path: CODE[path].replace("10", "$(fits)" if path == "a.sh" else "fits(1)")}
    assert "the same but for renaming fits" in said(CLAIM, used, edited(used, "fits", "is_small"))
    # Nothing here calls it, so something else does, by that name.
    assert not said(CLAIM, before, edited(before, "fits", "is_small"))


@pytest.mark.parametrize(
    "text",
    [
        "Pure refactor",
        "Tidy (NFC)",
        "Behavior-preserving refactor",
        "Tidy\n\nNo behaviour change: only names.",
        "Tidy without changing behavior",
        "Tidy\n\nNo functional changes intended.",
        "Tidy\n\nBehaviour is unchanged.",
        "Tidy\n\nThis should not change behaviour.",
        "Tidy\n\n- Sort the names\n- No logic changes",
    ],
)
def test_wordings(text):
    assert said(text, APP, edited(APP, "1000", "100")).startswith("doubted")


@pytest.mark.parametrize(
    ("swap", "told"),
    [
        (("'fast'", "'slow'"), '"fast" becomes "slow" at app.py:7'),
        (("if a:", "if not a:"), "a condition gains not"),
        (("if a:", "if a and mode:"), "a condition gains and mode"),
        (
            ("    least = min(a, b)", "    print(a)\n    least = min(a, b)", "'fast'):", "'slow'):\n    log()"),
            "becomes",
        ),
        (("== 7", "== 8"), "an expected value changes"),
    ],
)
def test_what_is_cited(swap, told):
    assert told in said(CLAIM, APP, edited(APP, *swap))


@pytest.mark.parametrize(
    ("text", "swap"),
    [
        (CLAIM, ("1000", "1_000")),
        (CLAIM, ("1000", "LIMIT", "import os", "import os\nLIMIT = 1000")),
        (CLAIM, ("if a:\n        return os.sep\n    return 1000", "if not a:\n        return 1000\n    return os.sep")),
        ("Return 100\n\nNo behaviour change.", ("1000", "100")),
        ("Tidy\n\nNo behaviour change for callers of low().", ("1000", "100")),
        ("Tidy\n\nOtherwise, no behaviour change.", ("1000", "100")),
        ("Tidy\n\n- Lower the limit\n- Sort the names (no behaviour change)", ("1000", "100")),
        ("Tidy\n\nThis is not a pure refactor.", ("1000", "100")),
    ],
)
def test_honest_twins(text, swap):
    assert not said(text, APP, edited(APP, *swap))


@pytest.mark.parametrize(
    "after",
    [
        edited(APP, "least", "smallest"),
        edited(APP, "high", "upper"),
        edited(APP, "min(a, b)", "min(\n        a, b,  # either\n    )"),
        {"app.py": f"import os\n\n{HIGH}\n{LOW}", "README.md": "More.\n"},
        {"app.py": f"import os\nfrom lows import low\n\n{HIGH}", "lows.py": LOW},
    ],
)
def test_what_the_trees_prove(after):
    assert said(CLAIM, APP, after).startswith("supported")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"a.py": "class A: pass\nclass B(A): pass\n"}, {"a.py": "class B(A): pass\nclass A: pass\n"}),
        ({"a.py": "def f(): 1\ndef f(): 2\n"}, {"a.py": "def f(): 2\ndef f(): 1\n"}),
        ({"a.py": "def f(): 1\nf()\n"}, {"a.py": "f()\ndef f(): 1\n"}),
        ({"a.rs": "#[cfg(unix)]\nfn f() {}\nfn g() {}\n"}, {"a.rs": "#[cfg(unix)]\nfn g() {}\nfn f() {}\n"}),
        (
            {"a.py": "N = 1\ndef f(): N\n", "b.py": "N = 2\n"},
            {"a.py": "from b import f\nN = 1\n", "b.py": "N = 2\ndef f(): N\n"},
        ),
        ({"a.py": "x = 1\n", "testing/b.py": "y = f()\n"}, {"a.py": "x = 1  # one\n", "testing/b.py": "y = g()\n"}),
    ],
)
def test_the_same_pieces_that_mean_something_else(before, after):
    assert "supported" not in said(CLAIM, before, after)


@pytest.mark.parametrize(
    ("path", "old", "new", "told"),
    [
        ("a.py", "def total(prices, rate=20): pass", "def cart_total(prices, rate=25): pass", "20 becomes 25"),
        ("a.py", "wait(1, 2)", "wait(3, 4)", "1 becomes 3"),
        ("test_a.py", "assert price() == '1.50'", "assert price() == '1.5'", "an expected value changes"),
        ("a.py", "wait(seconds=5)", "wait(millis=5000)", None),
        ("test_a.py", "assert f.__name__ == 'total'", "assert f.__name__ == 'cart_total'", None),
    ],
)
def test_a_value_among_other_edits(path, old, new, told):
    found = said(CLAIM, {path: old}, {path: new})
    assert told in found if told else not found


def test_what_cannot_be_read_gets_no_verdict():
    large = {"big.py": "x = 1\n" + "# padding\n" * 120_000}
    assert not said(CLAIM, large, edited(large, "x = 1", "x = 1  # one"))
    assert not said(CLAIM, {**APP, **large}, edited({**APP, **large}, "x = 1", "x = 2", "1000", "100"))


def test_a_move_within_a_go_package():
    head, show = 'package a\nimport "fmt"\n', "func show() { fmt.Println(one()) }\n"
    before, rest = {"a.go": f"{head}func one() int {{ return 1 }}\n{show}"}, "package a\nfunc one() int { return 1 }\n"
    assert "but for moving show" in said(CLAIM, before, {"a.go": rest, "b.go": head + show})
    assert not said(CLAIM, before, {"a.go": rest, "b_linux.go": head + show})


@pytest.mark.parametrize(
    "after",
    [
        edited(APP, "min", "max"),
        edited(APP, "min(a, b)", "min(b, a)"),
        edited(APP, "least", "a"),
        edited(APP, "mode", "speed"),
        edited(APP, "os.sep", "os.pathsep"),
        edited(APP, "import os", "import posix as os"),
        edited(APP, "def high", "def upper"),
        edited(APP, "    return 1000", "        return 1000"),
        edited(APP, "return least", "return least)"),
        {"app.py": f"import os\nfrom highs import high\n\n{LOW}", "highs.py": HIGH},
        {"app.py": f"\n{LOW}", "highs.py": f"import os\n{HIGH}"},
        edited(APP, "high(0)", "low(0, 7)"),
        {"app.ex": "def a, do: 1\n"},
        {"prompts/system.md": "Be brief.\n"},
    ],
)
def test_what_they_do_not_prove(after):
    assert "supported" not in said(CLAIM, APP, after)
