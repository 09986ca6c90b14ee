"""The tools that check a project, and what their options mean. A new tool is a line of this table."""

from __future__ import annotations

from typing import NamedTuple

from truth_git.receipts import harmless

PYTHON, JAVASCRIPT, JVM = "py", "js jsx mjs cjs ts tsx mts cts", "java kt scala groovy"


class Tool(NamedTuple):
    """Each text is a list of words. An option that ends in `=` takes a value."""

    name: str
    kind: str
    #: The suffixes of the files that it reads.
    suffixes: str = ""
    #: The name of its output's format in summaries.py, if that is not its own name.
    output: str = ""
    #: Options that choose only some tests or rules.
    narrows: str = ""
    #: Options that choose nothing. One that is in neither list may choose anything.
    harmless: str = ""
    #: Options and operands with which it checks nothing.
    idle: str = ""
    #: Options with which it exits 0 whatever it finds.
    lenient: str = ""
    #: Options that make it stricter than the project is.
    stricter: str = ""
    #: What its operands are: "paths", "filters" or "goals".
    operands: str = "paths"
    #: Variables from which it takes more options.
    variables: str = ""


#: Options that name the folder or project file to work in.
PLACES = "-C= --manifest-path= --rootdir= --rootDir= --root= --project-dir= --cwd= --dir= --prefix= --directory="
#: Options by which two runs of the same tests are not told apart.
COSMETIC = frozenset(
    "-q -qq -v -vv -vvv -s -x -r -ra -rA -rf -rs -rfE -n -j -B -l --quiet --verbose --tb --color --colors --no-color "
    "--no-header --maxfail --exitfirst --durations --junitxml --junit-xml --reporter --nocapture --no-fail-fast -count "
    "--silent --ci --run --runInBand --batch-mode --offline -o --console --output-format --format --no-cache".split()
)

STOPS_EARLY = "-x --exitfirst --maxfail -f --failfast --fail-fast --bail -b"

_CARGO_TARGETS = "-p= --package= --exclude= --lib --bins --bin= --test= --doc --example= --examples --bench="

_PYTEST = Tool(
    "pytest",
    "test",
    PYTHON,
    narrows="-k= -m= --deselect= --ignore= --ignore-glob= --lf --last-failed --sw --stepwise --testmon --picked "
    "--splits= --pyargs",
    harmless=harmless.PYTEST,
    idle="--collect-only --co --collectonly --fixtures --markers --setup-plan --setup-only --cache-show -V",
    stricter="-W --runxfail",
    variables="PYTEST_ADDOPTS",
)
_UNITTEST = Tool("unittest", "test", PYTHON, "", "-k= -p= --pattern= --tag= --exclude-tag=", harmless.UNITTEST)
_VITEST = Tool(
    "vitest",
    "test",
    JAVASCRIPT,
    narrows="-t= --testNamePattern= --changed --shard= --project= --exclude=",
    harmless=harmless.VITEST,
    idle="list init bench",
)
_MAVEN = Tool(
    "maven",
    "test",
    JVM,
    narrows="-Dtest= -Dit.test= -Dgroups= -DexcludedGroups= -pl= --projects= -rf= -f= --file= -P=",
    harmless=harmless.MAVEN,
    lenient="-Dmaven.test.failure.ignore -DtestFailureIgnore -fn --fail-never",
    operands="goals",
    variables="MAVEN_ARGS",
)
_GRADLE = Tool("gradle", "test", JVM, "", "--tests= -p=", harmless.GRADLE, idle="-m", operands="goals")
_PRE_COMMIT = Tool("pre-commit", "hooks", "", "", "--files= --from-ref=", harmless.PRE_COMMIT, operands="filters")
_RUFF = Tool(
    "ruff",
    "lint",
    PYTHON,
    narrows="--select= --ignore= --extend-ignore= --exclude= --extend-exclude= --isolated",
    harmless=harmless.LINTER,
    idle="--show-files --show-settings --add-noqa --fix-only --watch --diff",
    lenient="--exit-zero -e",
    stricter="--select --extend-select --preview --isolated",
)
_BIOME = Tool("biome", "lint", JAVASCRIPT, "", "--only= --skip=", harmless.LINTER + "--error-on-warnings")


def _cargo(name: str, kind: str, output: str = "rustc") -> Tool:
    narrows = _CARGO_TARGETS + " --skip= --ignored -E= --filterset= --partition="
    return Tool(name, kind, "rs", output, narrows, harmless.CARGO, "--no-run --list", "", "-W", "filters")


def _go(name: str, kind: str, narrows: str = "", idle: str = "-n") -> Tool:
    return Tool(name, kind, "go", "", narrows, harmless.GO, idle, variables="GOFLAGS")


#: By the words that start them.
TOOLS = {
    "pytest": _PYTEST,
    "py.test": _PYTEST,
    "unittest": _UNITTEST,
    "unittest discover": _UNITTEST,
    "manage.py test": _UNITTEST,
    "django-admin test": _UNITTEST,
    "jest": Tool(
        "jest",
        "test",
        JAVASCRIPT,
        narrows="-t= --testNamePattern= --testPathPattern= --testPathPatterns= --testPathIgnorePatterns= -o "
        "--onlyChanged --changedSince= --findRelatedTests -f --onlyFailures --shard= --selectProjects=",
        harmless=harmless.JEST,
        idle="--listTests --showConfig --clearCache --init",
    ),
    "vitest": _VITEST,
    "vitest run": _VITEST._replace(idle=""),
    "mocha": Tool(
        "mocha", "test", JAVASCRIPT, "", "-g= --grep= -f= --fgrep=", harmless.MOCHA, variables="MOCHA_OPTIONS"
    ),
    "node --test": Tool(
        "node --test",
        "test",
        JAVASCRIPT,
        narrows="--test-name-pattern= --test-skip-pattern= --test-only --test-shard=",
        harmless=harmless.NODE,
        variables="NODE_OPTIONS",
    ),
    "go test": _go("go test", "test", "-run= -skip= -short", "-list -c -n"),
    **dict.fromkeys(("cargo test", "cargo t"), _cargo("cargo test", "test", "cargo test")),
    **dict.fromkeys(("cargo nextest run", "cargo nextest r"), _cargo("nextest", "test", "nextest")),
    "mvn": _MAVEN,
    "mvnw": _MAVEN,
    "gradle": _GRADLE,
    "gradlew": _GRADLE,
    "rspec": Tool(
        "rspec",
        "test",
        "rb",
        "",
        "-e= --example= -t= --tag= --only-failures -P=",
        harmless.RSPEC,
        variables="SPEC_OPTS",
    ),
    "ruff": _RUFF._replace(idle=_RUFF.idle + " rule config linter clean server version help analyze"),
    "ruff check": _RUFF,
    "flake8": _RUFF._replace(name="flake8"),
    "pylint": Tool("pylint", "lint", PYTHON, "", "-d= --disable= -E", harmless.LINTER, lenient="--exit-zero"),
    "eslint": Tool(
        "eslint",
        "lint",
        JAVASCRIPT,
        narrows="--ignore-pattern= --no-eslintrc --no-config-lookup",
        harmless=harmless.ESLINT,
        idle="--print-config --init --env-info -v",
    ),
    **dict.fromkeys(("biome check", "biome lint", "biome ci"), _BIOME),
    "cargo clippy": _cargo("clippy", "lint"),
    "go vet": _go("go vet", "lint"),
    "golangci-lint run": Tool("golangci-lint", "lint", "go", harmless=harmless.LINTER, lenient="--issues-exit-code"),
    "staticcheck": Tool("staticcheck", "lint", "go", harmless="-f= -tags="),
    "rubocop": Tool("rubocop", "lint", "rb", "", "--only= --except=", harmless.LINTER + "-a -A -P --parallel"),
    "shellcheck": Tool("shellcheck", "lint", "sh bash", harmless=harmless.LINTER + "-s= -x"),
    "mypy": Tool(
        "mypy", "types", PYTHON, "", "-c= -m= --exclude=", harmless.MYPY, "-V", "", "--strict --python-version"
    ),
    "pyright": Tool("pyright", "types", PYTHON, harmless="--pythonversion= --warnings --stats --outputjson"),
    "tsc": Tool(
        "tsc",
        "types",
        JAVASCRIPT,
        harmless=harmless.TSC,
        idle="--init --showConfig --listFilesOnly --noCheck --clean -v",
        stricter="--strict",
    ),
    "ruff format": Tool("ruff format", "format", PYTHON, harmless=harmless.LINTER),
    "black": Tool("black", "format", PYTHON, harmless=harmless.LINTER, lenient="--diff"),
    "isort": Tool("isort", "format", PYTHON, harmless=harmless.FORMATTER + " --profile=", lenient="--diff"),
    "prettier": Tool("prettier", "format", JAVASCRIPT, harmless=harmless.FORMATTER),
    "cargo fmt": _cargo("rustfmt", "format", "rustfmt"),
    "gofmt": Tool("gofmt", "format", "go", harmless=harmless.FORMATTER),
    "go fmt": Tool("gofmt", "format", "go", idle="-n"),
    "cargo build": _cargo("cargo build", "build"),
    "cargo check": _cargo("cargo check", "build"),
    "go build": _go("go build", "build"),
    **{
        words: Tool(words, "build", harmless=harmless.BUILDER, operands="goals")
        for words in "uv build,poetry build,hatch build,vite build,next build,webpack,cmake --build,dotnet build,"
        "swift build".split(",")
    },
    "ninja": Tool("ninja", "build", harmless="-j= -k= -l= -C=", operands="filters"),
    "-m build": Tool("python -m build", "build", harmless=harmless.BUILDER, operands="goals"),
    "pre-commit run": _PRE_COMMIT,
    "prek run": _PRE_COMMIT,
}
BY_NAME = {tool.name: tool for tool in TOOLS.values()}
#: Those of the environment that change what a tool checks.
VARIABLES = ("MAKEFLAGS", *{tool.variables for tool in TOOLS.values() if tool.variables})

#: Formatters that only print a file, and exit 0, unless they are given one of these.
FORMATS_ONLY_WITH = {
    "prettier": ("--check", "-c", "-l", "--list-different", "--write", "-w"),
    "gofmt": ("-l", "-d", "-w"),
}

#: The kinds of check that each Maven phase or Gradle task makes.
GOALS = {
    **dict.fromkeys(("test", "check", "integration-test", "integrationTest"), ("test",)),
    **dict.fromkeys(("package", "verify", "install", "build"), ("test", "build")),
    **dict.fromkeys(("compile", "test-compile", "assemble", "jar", "classes", "compileJava"), ("build",)),
}

#: The kind of check that a target, script or session makes, by the first word of its name.
NAMED_KINDS = {
    **dict.fromkeys(("test", "tests", "t", "unittest", "pytest", "spec", "e2e"), "test"),
    **dict.fromkeys(("lint", "vet", "clippy"), "lint"),
    **dict.fromkeys(("typecheck", "types", "type", "typing", "mypy", "tsc"), "types"),
    **dict.fromkeys(("format", "fmt"), "format"),
    **dict.fromkeys(("build", "compile"), "build"),
}
#: The other words of such a name that do not choose a part of the check.
WHOLE = frozenset("all ci cov coverage run verbose full race check fix prod production release".split())

#: Programs that check nothing, and by themselves change no source file.
UTILITIES = frozenset(
    "true false : echo printf cat tail head tee grep egrep rg wc sort uniq less ls pwd sleep date set export unset "
    "source . exit which test [ [[ mkdir rm touch clear trap umask ulimit cut tr sed awk".split()
)
#: Those of them that write to the files that they are given.
WRITERS = frozenset("rm touch tee source .".split())
#: What git and coverage can do without changing the working tree.
ONLY_READING = frozenset(
    "status diff log show add commit push fetch branch tag rev-parse ls-files grep blame truth report".split()
)
#: Programs that prepare for tests. A test target that runs nothing else tests nothing.
SETUP_PROGRAMS = frozenset("cp mv ln chmod find tar curl pip pip3 uv npm poetry cc gcc g++ clang javac cmake".split())
