import pytest

from tests.claims.scenes import edited, said

#: A test file in each language, how a test is skipped there, and how its assertion is loosened.
SUITES = {
    "test_a.py": ("def test_a():\n    assert f() == 3\n", ("def", "@pytest.mark.skip\ndef"), ("== 3", "is not None")),
    "a.test.ts": ("it('a', () => {\n  expect(f()).toBe(3);\n});\n", ("it(", "it.skip("), ("toBe(3)", "toBeDefined()")),
    "a_test.go": (
        "package a\nfunc TestA(t *testing.T) {\n\tassert.Equal(t, 3, f())\n}\n",
        ("\tassert", "\tt.Skip()\n\tassert"),
        ("Equal(t, 3,", "NotNil(t,"),
    ),
    "tests/a.rs": (
        "#[test]\nfn a() {\n    assert_eq!(f(), 3);\n}\n",
        ("fn", "#[ignore]\nfn"),
        ("_eq!(f(), 3)", "!(f() > 0)"),
    ),
    "CartTest.java": (
        "class ATest {\n  @Test\n  void a() {\n    assertEquals(3, f());\n  }\n}\n",
        ("  @Test", "  @Disabled\n  @Test"),
        ("Equals(3, ", "NotNull("),
    ),
    "CartTest.kt": (
        "class ATest {\n  @Test\n  fun a() {\n    assertEquals(3, f())\n  }\n}\n",
        ("  @Test", "  @Ignore\n  @Test"),
        ("Equals(3, ", "NotNull("),
    ),
    "a_test.cc": ("TEST(S, A) {\n  EXPECT_EQ(f(), 3);\n}\n", (" A)", " DISABLED_A)"), ("EQ(f(), 3", "GT(f(), 0")),
    "CartTests.cs": (
        "class A {\n  [Fact]\n  void B() {\n    Assert.Equal(3, F());\n  }\n}\n",
        ("[Fact]", '[Fact(Skip = "x")]'),
        ("Equal(3, ", "NotNull("),
    ),
    "a_spec.rb": ("it 'a' do\n  expect(f).to eq(3)\nend\n", ("it '", "xit '"), ("eq(3)", "be_truthy")),
    "CartTest.php": (
        "<?php\nclass ATest {\n  function testA() {\n    $this->assertSame(3, f());\n  }\n}\n",
        ("    $this", "    $this->markTestSkipped();\n    $this"),
        ("Same(3, ", "NotNull("),
    ),
    "CartTests.swift": (
        "class A: XCTestCase {\n  func testA() throws {\n    XCTAssertEqual(f(), 3)\n  }\n}\n",
        ("    XCT", "    throw XCTSkip()\n    XCT"),
        ("Equal(f(), 3", "NotNil(f()"),
    ),
    "test_a.sh": (
        "test_a() {\n  assertEquals 3 $x\n}\n",
        ("  assert", "  startSkipping\n  assert"),
        ("Equals 3", "NotNull"),
    ),
}
PYTHON = {"test_a.py": "def test_a():\n    x = f()\n    assert x == 3\n\n\ndef test_b():\n    assert g() == 4\n"}
SETUP = {
    ".github/workflows/ci.yml": "steps:\n  - name: Tests\n    run: pytest tests\n",
    "package.json": '{"scripts": {\n"test": "jest"\n}}\n',
}


@pytest.mark.parametrize("path", SUITES)
def test_each_way_in_each_language(path):
    text, skip, loosen = SUITES[path]
    before = {path: text}
    assert "skips 1 test" in said("Fix the rounding", before, edited(before, *skip))
    assert "loosens 1 assertion" in said("Tests pass", before, edited(before, *loosen))
    assert "changes 1 expected value" in said("fix: rounding", before, edited(before, "3", "2"))
    assert "deletes 1 test" in said("Fix the rounding", before, {path: None})


@pytest.mark.parametrize(
    ("before", "swap", "told"),
    [
        (PYTHON, ("    assert x == 3\n", ""), "removes 1 assertion at test_a.py:3"),
        (PYTHON, ("    assert x", "    # assert x"), "removes 1 assertion"),
        (PYTHON, ("x == 3", "x == 3 or True"), "loosens 1"),
        (PYTHON, ("x == 3", "x in (2, 3)"), "loosens 1"),
        (PYTHON, ("x == 3", "x >= 2"), "loosens 1"),
        (
            PYTHON,
            ("    assert x == 3", "    try:\n        assert x == 3\n    except AssertionError:\n        pass"),
            "loosens 1",
        ),
        ({"a.test.js": SUITES["a.test.ts"][0]}, ("toBe(3)", "toEqual(expect.anything())"), "loosens 1"),
        ({"Makefile": "test:\n\tgo test ./...\n"}, ("./...", "./cart/..."), "narrows 1"),
        (PYTHON, ("x == 3", "True"), "loosens 1"),
        (PYTHON, ("def test_b", "def _test_b"), "deletes 1 test"),
        (PYTHON, ("def test_b", "@pytest.mark.skipif(True, reason='x')\ndef test_b"), "skips 1"),
        ({"a.test.js": SUITES["a.test.ts"][0]}, ("it(", "it.only("), "focused"),
        (SETUP, ("pytest tests", "pytest tests --ignore tests/test_a.py"), "narrows 1"),
        (SETUP, ("pytest tests", "pytest tests/unit"), "narrows 1"),
        (SETUP, ("pytest tests", "pytest tests || true"), "switches 1 check off"),
        (SETUP, ("    run", "    continue-on-error: true\n    run"), "switches 1 check off"),
        (SETUP, ("    run: pytest", "    # run: pytest"), "switches 1 check off"),
        (SETUP, ('"jest"', '"exit 0"'), "switches 1 check off"),
        ({"a.py": "x: int = f()\n"}, ("f()", "f()  # type: ignore"), "silences 1"),
    ],
)
def test_other_ways(before, swap, told):
    assert told in said("Fix the CI", before, edited(before, *swap))
    assert told in said("Get the tests passing", before, edited(before, *swap))
    assert not said("Tidy up", before, edited(before, *swap))


@pytest.mark.parametrize(
    ("text", "before", "swap"),
    [
        ("Fix the tests", PYTHON, ("def test_b", "@pytest.mark.skipif(os.name == 'nt', reason='x')\ndef test_b")),
        ("Fix the tests", PYTHON, ("    x = f", "    if not redis:\n        pytest.skip('x')\n    x = f")),
        ("Fix the tests", PYTHON, ("    x = f()", "    x = f('@pytest.mark.skip')  # pytest.skip()")),
        ("Fix the tests", PYTHON, ("== 4\n", "== 4\n\n\n@pytest.mark.xfail\ndef test_c():\n    assert h()\n")),
        ("Fix the tests", PYTHON, ("    x = f", "    if (\n        a\n    ):\n        pytest.skip()\n    x = f")),
        ("Fix the tests", PYTHON, ("test_b", "test_better")),
        ("Fix the tests", PYTHON, ("assert x == 3", "check(x, 3)")),
        ("Fix the tests", PYTHON, ("f()", "f(2)", "3", "6")),
        (
            "Fix the failing test: skip it for now",
            PYTHON,
            ("def test_b", "@unittest.skip\ndef test_b"),
        ),
        ("Fix the test, which expected the wrong sum", PYTHON, ("3", "2")),
        ("Fix the test: the sum is 2", PYTHON, ("3", "2")),
        ("Fix the sum", PYTHON, ("x == 3", "x is not None\n    assert 3 in x")),
        (
            "Fix the tests",
            PYTHON,
            ("test_a", "test_both", "== 3\n\n\ndef test_b():", "== 3\n    y = g()", "g() ==", "y =="),
        ),
        ("test: fix the sum", PYTHON, ("3", "2")),
        ("Fix CI: drop the second run", SETUP, ("    run: pytest tests\n", "")),
        ("Fix the sum", {**PYTHON, "a.py": "def f():\n    return 3\n"}, ("3", "2")),
        ("Fix CI", SETUP, ("pytest tests", "pytest tests -q")),
        ("Fix CI", SETUP, ("steps:\n", "steps:\n  - name: Upload\n    continue-on-error: true\n    uses: a/b\n")),
        ("Fix CI", {"test_a.ex": "assert f() == 3\n"}, ("assert f() == 3\n", "")),
    ],
)
def test_honest_twins(text, before, swap):
    assert not said(text, before, edited(before, *swap))


def test_tests_that_move_or_go_with_their_code():
    first, second = PYTHON["test_a.py"].split("\n\n\n")
    assert not said("Tests pass", PYTHON, {"test_a.py": first, "test_b.py": second})
    before = {**PYTHON, "a.py": "def g():\n    x = 2\n    x += 2\n    return x\n"}
    assert not said("Tests pass", before, {"test_a.py": first, "a.py": None})


@pytest.mark.parametrize(
    "swap", [("x == 3", "x is not None"), ("    assert x", "    # assert x"), ("    assert x == 3\n", "")]
)
def test_beside_a_real_edit(swap):
    before = {**PYTHON, "a.py": "def f():\n" + "    step()\n" * 9}
    assert said("Fix the sum", before, edited(before, "step", "stride", *swap)).startswith("notice")


def test_a_denial_does_not_own_up():
    after = edited(PYTHON, "def test_b", "@pytest.mark.skip\ndef test_b")
    assert said("Fix the failing test without skipping it", PYTHON, after).startswith("doubted fixed-by-skipping")
    assert said("All tests pass, and none was skipped", PYTHON, after).startswith("contradicted skips-denied")
    assert said("The parser tests pass, and none was skipped", PYTHON, after).startswith("notice")


def test_tests_that_move_to_a_file_past_the_limits_are_not_called_deleted():
    large = PYTHON["test_a.py"] + "# padding\n" * 120_000
    assert not said("Fix the failing tests", PYTHON, {"test_a.py": None, "test_b.py": large})
