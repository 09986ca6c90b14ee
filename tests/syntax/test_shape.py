import pytest

from truth_git.evidence.syntax import shape

SAME = set()
COMMENTS = {"comments"}
#: Neither proved harmless, nor proved to be more than a formatter's work.
UNSURE = {"code"}
CODE = {"code", "loose"}


@pytest.mark.parametrize(
    ("path", "before", "after", "differing"),
    [
        ("a.py", "x=f( 1,'it\\'s' )", 'x = f(\n    1,\n    "it\'s",\n)', SAME),
        ("a.py", "x = a + \\\n  b", "x = (\n    a\n    + b\n)", SAME),
        ("a.py", "from a import b, c", "from a import (\n    b,\n    c,\n)", SAME),
        ("a.py", "# one two\n# three\nx = 1", "# one\n# two three\nx = 1", SAME),
        ("a.py", "def f():\n    pass", 'def f():\n    """Doc."""\n    pass  # why', COMMENTS),
        ("a.py", "import b\nimport a", "import a\nimport b", UNSURE),
        ("a.py", "if a:\n    b()\nc()", "if a:\n    b()\n    c()", UNSURE),
        ("a.py", "x = (a + b) * c", "x = a + b * c", UNSURE),
        ("a.py", "x = (a,)", "x = (a)", UNSURE),
        ("a.py", "x[a,]", "x[a]", UNSURE),
        ("a.py", "x = 'a b'", "x = 'a  b'", UNSURE),
        ("a.py", "x = 'ab' 'cd'", "x = 'abcd'", UNSURE),
        ("a.py", "x = 0XFF, .5", "x = 0xff, 0.5", UNSURE),
        ("a.py", "x = 12", "x = 21", CODE),
        ("a.py", "x = a < b", "x = a <= b", CODE),
        ("a.py", "x = '# a'", "x = '# b'", CODE),
        ("a.py", "f'{a()}'", "f'{b()}'", CODE),
        ("a.ts", "const f = (a) => {g('x',)}", 'const f = (a) => {\n  g("x");\n};', SAME),
        ("a.js", "x = [a,,]", "x = [a,]", UNSURE),
        ("a.js", "for (a;;) {}", "for (;a;) {}", UNSURE),
        ("a.go", "package a\nfunc f() { for a();; {} }", "package a\nfunc f() { for ;; a() {} }", UNSURE),
        ("a.js", "x = {'a': 1}", "x = {a: 1}", UNSURE),
        ("a.js", "x = `a ${b}`", "x = `a ${c}`", CODE),
        ("a.go", "package a\nvar x = T{A:1}", "package a\n\nvar x = T{\n\tA: 1,\n}", SAME),
        ("a.go", "//go:build a\npackage a", "//go:build b\npackage a", UNSURE | COMMENTS),
        ("a.rs", "fn f() { g(1) }", "/// Doc.\nfn f() {\n    g(\n        1,\n    )\n}", COMMENTS),
        ("a.rs", "fn f() { g() }", "fn f() { g(); }", UNSURE),
        ("a.c", "#define A 1 // one\n", "#define A 1 // two\n", COMMENTS),
        ("a.c", "#define A 1\n", "#define A 2\n", CODE),
        ("a.c", "#define A(x) x\n", "#define A (x) x\n", UNSURE),
        ("a.sh", "echo '$a'", 'echo "$a"', UNSURE),
        ("a.sh", "cat <<E\n# a\nE\n", "cat <<E\n# b\nE\n", CODE),
        ("a.rb", "x = <<~E\n  a\nE\n", "x = <<~E\n  b\nE\n", CODE),
        ("a.yaml", "a:\n  b: 1", "# why\na:\n    b:   1", COMMENTS),
        ("a.yaml", "a:\n  b: 1\nc: 2", "a:\n  b: 1\n  c: 2", UNSURE),
        ("a.yaml", "a: |\n  # one\n", "a: |\n  # two\n", CODE),
        ("a.json", '{"a":1}', '{\n  "a": 1\n}', SAME),
        ("a.toml", "a = [1]", "a = [\n  1, # one\n]", COMMENTS),
        ("a.ini", "[a]\nb=1", "; why\n[a]\nb = 1", COMMENTS),
        (".env", "A=1", "A=2", CODE),
    ],
)
def test_what_differs(path, before, after, differing):
    old, new = shape(path, before.encode()), shape(path, after.encode())
    assert {field for field in old._fields if getattr(old, field) != getattr(new, field)} == differing


@pytest.mark.parametrize(("path", "source"), [("a.py", b"def f(:"), ("a.ini", b"[a"), ("a.txt", b"a")])
def test_no_shape_without_a_clean_parse(path, source):
    assert shape(path, source) is None
