"""Each case lists every dependency as `line group name version`, and then the project's own name and version."""

import pytest

from truth_git.evidence.manifests import is_manifest, read_manifest

CASES = {
    "pyproject.toml": (
        """[project]
name = "app"
version = "1.2"
requires-python = ">=3.11"
dependencies = [
    # "old>=1",
    "click[extra] >=8,<9; os_name == 'nt'",
    "tool @ git+https://example.test/tool@v1",
]
optional-dependencies.docs = ["sphinx"]
[dependency-groups]
dev = ["pytest==8.0", {include-group = "x"}]
[build-system]
requires = ["hatchling"]
[tool.poetry.group.lint.dependencies]
ruff = { version = "^0.5" }
""",
        """4 requires-python python >=3.11; 7 dependencies click >=8,<9; 8 dependencies tool; 10 optional:docs sphinx;
        12 group:dev pytest ==8.0; 14 build hatchling; 16 group:lint ruff ^0.5; 3 app 1.2""",
    ),
    "setup.cfg": (
        "[metadata]\nname = app\nversion = attr: app.V\n[options]\ninstall_requires =\n  a>=1\n  # b\n  c\n"
        "python_requires = >=3.9\n[options.extras_require]\ndocs = d==2\n",
        "6 dependencies a >=1; 8 dependencies c; 9 requires-python python >=3.9; 11 optional:docs d ==2; 2 app",
    ),
    "requirements/dev.txt": (
        "-r base.txt\n# note\na==1.0 \\\n    --hash=sha256:00\nb  # why\n-e git+https://example.test/c#egg=c\n./d\n",
        "3 dependencies a ==1.0; 5 dependencies b; 6 dependencies c",
    ),
    "Pipfile": (
        '[packages]\na = "*"\n[dev-packages]\nb = {version = "==1"}\n',
        "2 dependencies a *; 4 dev-dependencies b ==1",
    ),
    "package.json": (
        '{"name": "app",\n"x": {"dependencies": {"a": "0"}},\n"version": "1.0.0",\n"dependencies": {\n"a": "^1"},\n'
        '"devDependencies": {"@t/b": "2"},\n"engines": {"node": ">=20"}}',
        "5 dependencies a ^1; 6 dev-dependencies @t/b 2; 7 engines node >=20; 3 app 1.0.0",
    ),
    "Cargo.toml": (
        """[package]
name = "app"
version.workspace = true
rust-version = "1.80"
[workspace.package]
version = "0.3.0"
[dependencies]
a = "1"
b.workspace = true
[dev-dependencies.c]
version = "2"
[target.'cfg(unix)'.dependencies]
d = { version = "3", features = ["x"] }
""",
        "4 rust-version rust 1.80; 8 dependencies a 1; 9 dependencies b; 11 dev-dependencies c 2; 13 dependencies d 3; "
        "6 app 0.3.0",
    ),
    "go.mod": (
        "module x.test/app\ngo 1.22\nrequire (\n\tx.test/a v1.0.0\n\tx.test/b v2.0.0 // indirect\n)\n"
        "exclude x.test/c v1.0.0\nreplace x.test/a => ../a\n",
        "2 go go 1.22; 4 dependencies x.test/a v1.0.0; 5 indirect x.test/b v2.0.0; 8 replace x.test/a; 1 x.test/app",
    ),
    "Gemfile": (
        "gem 'a', '~> 1.0', '>= 1.0.2', require: 'x'\n# gem 'b'\ngroup :test do\n  gem 'c'\nend\ngem 'd', git: 'u'\n",
        "1 dependencies a ~> 1.0, >= 1.0.2; 4 test c; 6 dependencies d",
    ),
    "app.gemspec": (
        "Gem::Specification.new do |s|\n  s.name = 'app'\n  s.version = '1.0'\n  s.add_dependency('a', '>= 2')\nend\n",
        "4 dependencies a >= 2; 3 app 1.0",
    ),
    "pom.xml": (
        """<project xmlns="urn:pom">
<parent><groupId>g</groupId><artifactId>base</artifactId><version>7</version></parent>
<artifactId>app</artifactId><version>1.0</version>
<properties><a.version>2.1</a.version></properties>
<dependencies><dependency><groupId>h</groupId><artifactId>a</artifactId><version>${a.version}</version>
<exclusions><exclusion><groupId>h</groupId><artifactId>left-out</artifactId></exclusion></exclusions></dependency>
<dependency><groupId>h</groupId><artifactId>b</artifactId><version>${far}</version><scope>test</scope></dependency>
</dependencies><build><plugins><plugin><artifactId>p</artifactId></plugin></plugins></build></project>""",
        "2 parent g:base 7; 4 dependencies h:a 2.1; 7 test h:b; 8 plugin org.apache.maven.plugins:p; 3 g:app 1.0",
    ),
    "build.gradle.kts": (
        'plugins { id("p") version "1" }\nval v = "2.0"\n/* api("g:gone:1")\n*/ dependencies {\n'
        '  implementation("g:a:$v") // api("g:no:1")\n'
        '  testImplementation(platform("g:b:3"))\n  api("g:c:${far}")\n}\n',
        "1 plugin p 1; 2 implementation g:a 2.0; 6 testImplementation g:b 3; 7 api g:c",
    ),
    "gradle/libs.versions.toml": (
        '[versions]\nv = "1"\n[libraries]\na = { module = "g:a", version.ref = "v" }\nb = "g:b:2"\n',
        "2 dependencies g:a 1; 5 dependencies g:b 2",
    ),
    ".github/workflows/ci.yml": (
        "jobs:\n  a:\n    steps:\n      - uses: o/a@abc # v4.1.0\n      - uses: ./local\n      - run: |\n"
        "          uses: o/text@v1\n      - uses: 'docker://img:3'\n",
        "4 action o/a abc v4.1.0; 8 image img 3",
    ),
    ".pre-commit-config.yaml": (
        "repos:\n- repo: local\n  hooks: []\n- rev: v1\n  repo: https://example.test/o/a.git\n"
        "- repo: https://example.test/o/b\n  rev: 'abc'  # frozen: 2.0\n",
        "4 hook o/a v1; 7 hook o/b abc 2.0",
    ),
    "Dockerfile": (
        "ARG V=3.12\nFROM python:${V}-slim AS build\nFROM build\nFROM --platform=x host:50/img@sha256:ab\nFROM $FAR\n",
        "1 image python 3.12-slim; 4 image host:50/img sha256:ab",
    ),
    "uv.lock": ('version = 1\n\n[[package]]\nname = "a"\nversion = "1.0"\n', "5 locked a 1.0"),
    "Cargo.lock": (
        '[[package]]\nname = "a"\nversion = "1"\n\n[[package]]\nname = "a"\nversion = "2"\n',
        "3 locked a 1; 7 locked a 2",
    ),
    "Pipfile.lock": ('{"_meta": {},\n"default": {"a": {\n"version": "==1"}}}', "3 locked a ==1"),
    "package-lock.json": (
        '{"name": "app", "version": "1",\n"packages": {"": {"version": "1"},\n'
        '"node_modules/a/node_modules/@s/b": {\n"version": "2"}}}',
        "4 locked @s/b 2; 1 app 1",
    ),
    "yarn.lock": (
        '"@s/a@^1", "@s/a@^1.1":\n  version "1.2.0"\n\n"b@npm:^2":\n  version: 2.0.0\n',
        "2 locked @s/a 1.2.0; 5 locked b 2.0.0",
    ),
    "pnpm-lock.yaml": (
        "importers:\n  apps/2d:\n    dependencies: {}\npackages:\n  '@s/a@1.0.0':\n    x: 1\n  /b/2.0.0_c@1.0.0:\n"
        "    x: 1\nsnapshots:\n  '@s/a@1.0.0(b@2.0.0)': {}\n",
        "5 locked @s/a 1.0.0; 7 locked b 2.0.0",
    ),
    "bun.lock": ('{\n  "packages": {\n    "x/@s/a": ["@s/a@1.0.0", "", {}],\n  }\n}', "3 locked @s/a 1.0.0"),
    "go.sum": ("x.test/a v1.0.0 h1:a=\nx.test/a v1.0.0/go.mod h1:b=\n", "1 locked x.test/a v1.0.0"),
    "Gemfile.lock": ("GEM\n  specs:\n    a (1.0)\n      b (>= 2)\n", "3 locked a 1.0"),
}


def described(each):
    return " ".join(filter(None, [str(each.line), each.group, each.name, each.version, each.remark]))


@pytest.mark.parametrize("path", CASES)
def test_dependencies(path):
    source, expected = CASES[path]
    found = read_manifest(path, source.encode())
    listed = [*found.dependencies, *filter(None, [found.own])]
    assert [*map(described, listed)] == [each.strip() for each in expected.split(";")]
    assert found.is_lock == ("locked" in expected)
    assert read_manifest(path, b"\xef\xbb\xbf" + source.encode().replace(b"\n", b"\r\n")) == found


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("pyproject.toml", "[project"),
        ("package.json", '{"name": }'),
        ("package-lock.json", "[1]"),
        ("go.mod", "require (\n a v1\n"),
        ("pom.xml", "<project>"),
        ("pom.xml", '<!DOCTYPE p [<!ENTITY a "b">]><project/>'),
        ("Cargo.lock", "something else"),
        ("action.yml", "a: [\n"),
        ("requirements.txt", "<<<<<<< ours\na==1\n=======\na==2\n>>>>>>> theirs\n"),
        ("README.md", "a==1"),
    ],
)
def test_what_cannot_be_read_gives_nothing(path, source):
    assert read_manifest(path, source.encode()) is None


def test_only_manifests_are_manifests():
    assert not any(map(is_manifest, ["ci.yml", "docs/requirements.md", "notes.txt", "dockerfile.py"]))
