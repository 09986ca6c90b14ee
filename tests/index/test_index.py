import pytest

from tests.sandbox import Sandbox
from truth_git.evidence.manifests import read_manifest
from truth_git.evidence.syntax import outline
from truth_git.git.repo import Repo
from truth_git.index.tree import read_tree

FILES = {
    "app/config.py": "# MAX_RETRIES is small\nMAX_RETRIES = 3\nMAX_RETRIES_LATER = 9\n",
    "app/api.py": (
        'router = APIRouter(prefix="/v1")\nclass Client:\n    @router.post("/refund")\n'
        "    def refund(self):\n        return MAX_RETRIES\n"
    ),
    "src/cli.rs": "struct A { #[arg(long)] dry_run: bool }\n",
    "README.md": "Set MAX_RETRIES, or pass --dry-run.\n",
    "pyproject.toml": '[project]\nname = "app"\ndependencies = ["Typing_Extensions>=4"]\n',
}
MANY = {f"m/{number}.py": f"N = {number}\n" for number in range(220)}


def run(repo, *args, **options):
    (answer,) = repo.reports(*args, **options)
    return answer


def totals(repo, **options):
    answer = run(repo, "index", **options)
    return [answer["files"], answer["parsed"], answer["unreadable"]]


def places(found):
    return [f"{each['path']}:{each['line']}" for each in found]


def test_only_changed_files_are_parsed_again(repo):
    repo.commit("Start", FILES)
    assert totals(repo) == [4, 4, []]
    repo.stage({"app/config.py": "MAX_RETRIES = 5\n", "app/copy.py": FILES["app/api.py"], "bad.py": b"\0"})
    assert totals(repo, cwd="app") == [6, 2, ["bad.py"]]
    assert run(repo, "index", "--commit", "HEAD")["parsed"] == 0
    assert run(repo, "index", "--rebuild")["parsed"] == 6


@pytest.mark.parametrize("options", [(), ("--object-format=sha256",)])
def test_a_tree_reads_the_same_fresh_and_from_the_index(tmp_path, options):
    sandbox = Sandbox.init(tmp_path, *options)
    sandbox.commit("Start", FILES | MANY)
    texts = {path: text.encode() for path, text in (FILES | MANY).items() if path != "README.md"}
    expected = {path: (outline(path, text), read_manifest(path, text)) for path, text in texts.items()}
    with Repo.discover(tmp_path) as repo:
        assert read_tree(repo, "HEAD") == expected
        assert run(sandbox, "index")["parsed"] == 0
        assert read_tree(repo, "HEAD") == expected


def test_a_partial_clone_is_not_filled_in_and_its_gaps_are_not_kept(repo, tmp_path):
    repo.commit("Start", FILES | MANY)
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--no-checkout", "--filter=blob:none", repo.path.as_uri(), str(tmp_path / "thin"))
    thin = Sandbox(tmp_path / "thin")
    assert len(run(thin, "index", "--commit", "HEAD")["unreadable"]) == 224
    assert not run(thin, "find", "N", "--commit", "HEAD")["complete"]
    thin.git("checkout", "-q", "main")
    assert totals(thin) == [224, 224, []]


def test_a_damaged_index_is_rebuilt_and_an_unwritable_one_stops_only_index(repo):
    repo.commit("Start", FILES)
    repo.write({".git/truth/index.db": "not a database" * 20})
    assert run(repo, "index")["parsed"] == 4
    assert run(repo, "index")["parsed"] == 0
    repo.write({".git/truth/index.db": None, ".git/truth/index.db/in-the-way": ""})
    done = repo.truth("index")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "index.db" in done.stderr
    assert run(repo, "find", "MAX_RETRIES")["definitions"]


def test_find_tells_definitions_uses_comments_docs_and_authors_apart(repo):
    repo.commit("Start", FILES)
    for author, old, new in (("Second", "= 3", "= 4"), ("Elsewhere", "= 9", "= 8")):
        repo.git("config", "user.name", author)
        repo.commit("Edit", {"app/config.py": (repo.path / "app/config.py").read_text().replace(old, new)})
    repo.stage({"app/config.py": "\n\n" + (repo.path / "app/config.py").read_text()})
    found = run(repo, "find", "MAX_RETRIES", cwd="src")
    assert [(each["line"], each["value"]) for each in found["definitions"]] == [(4, "4")]
    assert [places(found[key]) for key in ("uses", "comments", "docs")] == [
        ["app/api.py:5"],
        ["app/config.py:3"],
        ["README.md:1"],
    ]
    assert {each["name"] for each in found["authors"]} == {"Test", "Second"}
    assert found["complete"]
    assert "app/config.py:4  constant MAX_RETRIES = 4" in repo.truth("find", "MAX_RETRIES").stdout


def test_find_knows_routes_flags_members_and_dependencies_in_a_bare_clone(repo, tmp_path):
    repo.commit("Start", FILES)
    repo.git("clone", "-q", "--bare", ".", str(tmp_path / "bare"))
    expected = {
        "/v1/refund": ["route", "POST"],
        "--dry-run": ["flag", None],
        "Client::refund": ["method", None],
        "typing-extensions": ["dependency", ">=4"],
    }
    for name, described in expected.items():
        (found,) = run(Sandbox(tmp_path / "bare"), "find", name)["definitions"]
        assert [found["kind"], found["value"]] == described


def test_untracked_files_are_searched_on_request_and_never_kept(repo):
    repo.write({".env": "TOKEN=\x1b[31mred\n"})
    assert repo.truth("find", "TOKEN").stdout == "TOKEN was not found in the staged files.\n"
    shown = repo.truth("find", "TOKEN", "--worktree").stdout
    assert "key TOKEN" in shown
    assert "\x1b" not in shown
    repo.stage({})
    assert run(repo, "index")["parsed"] == 1


@pytest.mark.parametrize("args", [("find", ""), ("find", "x" * 201), ("index", "--commit", "nowhere")])
def test_bad_input_gives_one_line(repo, args):
    done = repo.truth(*args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
