"""Each case lists all that its file defines. A `!` marks a test."""

import pytest

from truth_git.evidence.syntax import Parsed, language_of, outline

CASES = {
    "tests/test_a.py": (
        """
LIMIT: int = 5
a, b = pair()
# def commented(): pass
text = "def quoted(): pass"
OPTIONS = {"retries": 3, computed: 4}
class Client:
    port = 80
    def __init__(self, timeout=30, *rest):
        self.open = connect(tries=2, via=proxy)
def test_top():
    def test_inner(): pass
@pytest.fixture
def test_data(): pass
class TestIt:
    @pytest.mark.slow
    async def test_method(): pass
""",
        """constant LIMIT=5; variable a; variable b; variable text="def quoted(): pass";
        constant OPTIONS={"retries": 3, computed: 4}; key OPTIONS.retries=3; class Client; field Client.port=80;
        method Client.__init__; parameter Client.__init__.self; parameter Client.__init__.timeout=30;
        parameter Client.__init__.rest; field Client.open=connect(tries=2, via=proxy); argument Client.open.tries=2;
        function test_top!; function test_top.test_inner; function test_data; class TestIt;
        method TestIt.test_method!""",
    ),
    "db.py": ("def test_connection(): pass", "function test_connection"),
    "a.js": (
        """
export const limit = 5;
let { left, right: other } = pair;
const run = async (a, b = 2) => { const local = 1; };
class A { #x = 1; go() { this.y = { deep: true }; } }
exports.helper = function () {};
describe("suite", () => { it.skip("works", () => {}); });
pattern.test("text", 1);
""",
        """constant limit=5; variable left; variable other; function run; parameter run.a; parameter run.b=2;
        variable run.local=1; class A; field A.#x=1; method A.go; field A.y={ deep: true }; key A.y.deep=true;
        function helper; case suite; case suite.works!""",
    ),
    "a.ts": (
        "enum E { A = 1, B }\ninterface I { a?: string; m(): void }\ntype T = 1;\n"
        "class C { constructor(private n = 3, b?: number) {} }",
        """type E; variant E.A=1; variant E.B; type I; field I.a; method I.m; type T=1; class C; method C.constructor;
        field C.n=3; parameter C.constructor.b""",
    ),
    "a.tsx": (
        "const View = ({ size = 2 }: Props) => <Box gap={4} on={size} />;",
        "function View; parameter View.size=2; argument View.gap=4",
    ),
    "a_test.go": (
        """package a
const (
    Low, High = 1, 2
    Next
)
type S struct { Port int }
func (s *S) Run(n int) { a, b := pair(); c := S{Port: 80} }
func TestRun(t *testing.T) { t.Run("empty", func(*testing.T) {}) }
func TestMain() {}
func Testify() {}
""",
        """constant Low=1; constant High=2; constant Next; type S; field S.Port; method S.Run; parameter S.Run.s;
        parameter S.Run.n; variable S.Run.a; variable S.Run.b; variable S.Run.c=S{Port: 80}; key S.Run.c.Port=80;
        function TestRun!; parameter TestRun.t; case TestRun.empty!; function TestMain; function Testify""",
    ),
    "a.rs": (
        """
const MAX: u8 = 3;
struct S { port: u16 }
enum E { A = 1 }
impl<T> Default for S<T> { fn default(n: u8) -> Self { let mut x = 1; Self { port: 80 } } }
macro_rules! m { () => {} }
lazy_static! { static ref TABLE: Map = build(); }
#[cfg(test)]
mod tests {
    #[tokio::test]
    #[ignore]
    async fn works() {}
    #[cfg(test)]
    fn helper() {}
}
""",
        """constant MAX=3; type S; field S.port; type E; variant E.A=1; extension S; method S.default;
        parameter S.default.n; variable S.default.x=1; key S.default.port=80; macro m; constant TABLE; module tests;
        function tests.works!; function tests.helper""",
    ),
    "A.java": (
        "class A { static final int MAX = 3; int a, b = 2; enum E { X(1) } @Test void works(int n) { int c = 4; } }",
        """class A; constant A.MAX=3; field A.a; field A.b=2; type A.E; variant A.E.X=1; method A.works!;
        parameter A.works.n; variable A.works.c=4""",
    ),
    "a.kt": (
        "const val MAX = 3\nclass A(val port: Int = 80, n: Int) {\n    @Test\n    fun `it works`(a: Int = 1) {}\n}\n",
        "constant MAX=3; class A; field A.port=80; parameter A.n; method A.it works!; parameter A.it works.a=1",
    ),
    "a.c": (
        """
#define MAX 3 /* tries */
#define URL "http://a" // where
struct s { int port; void (*hook)(void); };
typedef struct s S;
enum { LOW = 1 };
static char *name(int n) { int a, b = 2; struct s c = { .port = 80 }; }
""",
        """macro MAX=3; macro URL="http://a"; type s; field s.port; field s.hook; type S; variant LOW=1; function name;
        parameter name.n; variable name.a; variable name.b=2; variable name.c={ .port = 80 }; key name.c.port=80""",
    ),
    "a.cpp": (
        "namespace n { class A { int go(int a = 1); }; }\nint A::go() {}\nTEST(Suite, Works) {}",
        "module n; class n.A; method n.A.go; parameter n.A.go.a=1; method A.go; case Suite.Works!",
    ),
    "A.cs": (
        "class A { const int Max = 3; int Port { get; } = 80; int a, b = 2; [Fact] void Works(int n = 1) {} }",
        "class A; constant A.Max=3; field A.Port=80; field A.a; field A.b=2; method A.Works!; parameter A.Works.n=1",
    ),
    "a_spec.rb": (
        "class A\n  Max = 3\n  attr_reader :port\n  def go(n: 1)\n    @port = 80\n  end\nend\n"
        "describe 'A' do\n  it 'works' do\n  end\nend\n",
        "class A; constant A.Max=3; field A.port; method A.go; parameter A.go.n=1; field A.port=80;"
        " case A; case A.works!",
    ),
    "ATest.php": (
        "<?php define('MAX', 3); class A { public $port = 80; function testIt($n = 1) { $o = ['k' => 2]; } }",
        """constant MAX=3; class A; field A.port=80; method A.testIt!; parameter A.testIt.n=1;
        variable A.testIt.o=['k' => 2]; key A.testIt.o.k=2""",
    ),
    "a.swift": (
        "struct S {\n  var port = 80\n  init(n: Int) {}\n}\nextension S {\n  @Test func works(_ n: Int = 1) {}\n}\n",
        """type S; field S.port=80; method S.init; parameter S.init.n; extension S; method S.works!;
        parameter S.works.n=1""",
    ),
    "a.sh": ("MAX=3\nMAX+=1\ngo() { local n=1; }\n", "constant MAX=3; function go; variable go.n=1"),
    "a.toml": (
        'a.b = 1 # why\n[server."x.y"]\nlimits = { max = 2 }\n',
        "key a.b=1; key server.x.y; key server.x.y.limits={ max = 2 }; key server.x.y.limits.max=2",
    ),
    "a.yaml": (
        'server:\n  port: &p 80 # why\n  "on": {tls: true}\n  empty:\n',
        "key server; key server.port=80; key server.on={tls: true}; key server.on.tls=true; key server.empty",
    ),
    "a.json": ('{"server": {"port": 80, "hosts": ["a"]}}', 'key server; key server.port=80; key server.hosts=["a"]'),
    "a.ini": ("; note\n[server]\nport = 80 ; why\nhost: a:1\n", "key server; key server.port=80; key server.host=a:1"),
    ".env.example": ('# note\nexport PORT=80 # why\nURL="a #b"\n', 'key PORT=80; key URL="a #b"'),
}


def described(each):
    name = ".".join((*each.parents, each.name))
    return f"{each.kind} {name}" + (f"={each.value}" if each.value else "") + "!" * each.is_test


@pytest.mark.parametrize("path", CASES)
def test_definitions(path):
    source, expected = CASES[path]
    found = outline(path, source.encode())
    assert found.complete
    assert sorted(map(described, found.definitions)) == sorted(each.strip() for each in expected.split(";"))


@pytest.mark.parametrize("path", CASES)
def test_a_byte_order_mark_and_crlf_change_nothing(path):
    source = CASES[path][0].lstrip().encode()
    saved = outline(path, b"\xef\xbb\xbf" + source.replace(b"\n", b"\r\n"))
    assert saved.complete
    assert saved.definitions == outline(path, source).definitions


@pytest.mark.parametrize(
    ("path", "source", "name", "lines"),
    [
        ("a.py", "x = 1  # not f's\n# f's\n@a\n@b(\n)\ndef f(p):\n    pass\n\ny = 2\n", "f", (6, 2, 7)),
        ("a.py", "# f's\ndef f(p):\n    pass\n", "p", (2, 2, 2)),
        ("a.py", "# apart\n\nx = [\n]\n", "x", (3, 3, 4)),
        ("a.rs", "/// Doc.\n#[inline]\nfn f() {\n}\n", "f", (3, 1, 4)),
        ("a.ts", "/**\n * Doc.\n */\nexport const x = 1;\n", "x", (4, 1, 4)),
        ("a.c", "// Why.\n#define A 1\nint b;\n", "A", (2, 1, 2)),
        ("a.toml", "[a]\nb = 1\n\n[c]\n", "a", (1, 1, 2)),
        ("a.toml", "[a]\nb = 1\n\n# c's\n[c]\n", "a", (1, 1, 2)),
        ("a.yaml", "a:\n  b: 1\n\n# c's\nc: 2\n", "a", (1, 1, 2)),
        ("a.yaml", "a:\n  b: 1\n\n# c's\nc: 2\n", "c", (5, 4, 5)),
        ("a.cfg", "[a]\nb =\n  one\n  two\n[c]\n", "b", (2, 2, 4)),
    ],
)
def test_extent(path, source, name, lines):
    (found,) = [each for each in outline(path, source.encode()).definitions if each.name == name]
    assert (found.line, found.first_line, found.last_line) == lines
    assert found in Parsed(path, source.encode()).definitions_on([found.line])


@pytest.mark.parametrize("path", CASES)
def test_a_question_about_one_line_agrees_with_the_whole_outline(path):
    source = CASES[path][0].encode()
    whole = outline(path, source)
    for line in range(1, source.count(b"\n") + 2):
        assert Parsed(path, source).definitions_on([line]) == [each for each in whole.definitions if each.line == line]
    for first, column, *_ in whole.comments:
        assert Parsed(path, source).has_comment_at(first, column)
    assert Parsed(path, source).surface == whole.surface


def test_comments_and_docstrings_are_located_in_bytes():
    source = 'x = "é # no"  # yes\ndef f():\n    """Two\n    lines."""\n'.encode()
    assert outline("a.py", source).comments == ((1, 15, 1, 20), (3, 4, 4, 13))


def test_a_long_value_is_marked_as_cut():
    (found,) = outline("a.py", b'x = "' + "é".encode() * 900 + b'"').definitions
    assert found.value == '"' + "é" * 198 + "…"


def test_a_syntax_error_keeps_what_was_read_and_says_so():
    found = outline("a.py", b"def whole(): pass\ndef broken(:\n")
    assert not found.complete
    assert "whole" in [each.name for each in found.definitions]


@pytest.mark.parametrize(
    ("path", "content"),
    [("a.txt", b"x = 1"), ("a.py", b"x\0"), ("a.py", b"x = 1\n" * 200_000)],
    ids=["no grammar", "binary", "too big"],
)
def test_unreadable_files_give_nothing(path, content):
    assert outline(path, content) is None


def test_languages_are_told_by_name():
    names = ["src/A.PY", "d.py/go", "sh", ".env.local", "lib/Gemfile"]
    assert [language_of(name) for name in names] == ["python", None, None, "env", "ruby"]
