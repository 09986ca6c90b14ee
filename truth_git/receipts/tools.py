"""The tools that check a project, and what their options mean. A new tool is a line of this table."""

from __future__ import annotations

from typing import NamedTuple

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
    #: Other options that take a value.
    values: str = ""
    #: Options and operands with which it checks nothing.
    idle: str = ""
    #: Options with which it exits 0 whatever it finds.
    lenient: str = ""
    #: Options that make it stricter than the project is.
    stricter: str = ""
    #: What its operands are: "paths", "filters" or "goals".
    operands: str = "paths"


#: Options that name the folder or project file to work in.
PLACES = "-C= --manifest-path= --rootdir= --rootDir= --root= --project-dir= --cwd= --dir= --prefix= --directory="
#: Options that change only what is printed or how fast it goes.
COSMETIC = frozenset(
    "-q -qq -v -vv -vvv -s -x -r -ra -rA -rf -rs -rfE -n -j -B -l --quiet --verbose --tb --color --colors --no-color "
    "--no-header --maxfail --exitfirst --durations --junitxml --junit-xml --reporter --nocapture --no-fail-fast -count "
    "--silent --ci --run --runInBand --batch-mode --offline -o --console --output-format --format --no-cache".split()
)

STOPS_EARLY = "-x --exitfirst --maxfail -f --failfast --fail-fast --bail -b"

_CARGO_TARGETS = "-p= --package= --exclude= --lib --bins --bin= --test= --doc --example= --examples --bench="
_CARGO_VALUES = "--features= -F= --target= --target-dir= --profile= -j= --jobs= --color= --message-format= -Z= "
_CARGO_VALUES += "--config= --test-threads= --format= -D= -W= -A= -P= --retries= --status-level="
_GO_VALUES = "-tags= -timeout= -count= -p= -parallel= -o= -ldflags= -gcflags= -coverprofile= -covermode= -coverpkg= "
_GO_VALUES += "-mod= -cpu= -bench= -benchtime= -shuffle= --format= --junitfile="
_JS_VALUES = "-c= --config= --reporter= --reporters= --outputFile= --maxWorkers= -w= --env= --environment= --pool= "
_JS_VALUES += "--testTimeout= --timeout= --require= -r= --import= --loader= --test-reporter= --test-concurrency="

_PYTEST = Tool(
    "pytest",
    "test",
    PYTHON,
    narrows="-k= -m= --deselect= --ignore= --ignore-glob= --lf --last-failed --sw --stepwise --testmon --picked "
    "--splits= --pyargs",
    values="-p= -c= -o= -n= -r= -W= --tb= --maxfail= --junitxml= --junit-xml= --cov= --cov-report= --cov-config= "
    "--cov-fail-under= --durations= --timeout= --color= --basetemp= --import-mode= --dist= --log-level= --capture= "
    "--log-cli-level= --numprocesses= --reruns= --override-ini= --ds= --html=",
    idle="--collect-only --co --collectonly --fixtures --markers --setup-plan --setup-only --cache-show -V",
    stricter="-W --runxfail --noconftest -c",
)
_UNITTEST = Tool(
    "unittest", "test", PYTHON, narrows="-k= -p= --pattern= --tag= --exclude-tag=", values="-t= --settings= --parallel="
)
_GO_TEST = Tool("go test", "test", "go", narrows="-run= -skip= -short", values=_GO_VALUES, idle="-list -c -n")
_MAVEN = Tool(
    "maven",
    "test",
    JVM,
    narrows="-Dtest= -Dit.test= -Dgroups= -DexcludedGroups= -pl= --projects= -rf= -f= --file=",
    values="-P= -T= -s=",
    lenient="-Dmaven.test.failure.ignore -DtestFailureIgnore -fn --fail-never",
    operands="goals",
)
_GRADLE = Tool("gradle", "test", JVM, narrows="--tests= -p=", values="-x= --console=", idle="-m", operands="goals")
_PRE_COMMIT = Tool(
    "pre-commit", "hooks", narrows="--files= --from-ref=", values="-c= --hook-stage= --to-ref=", operands="filters"
)
_RUFF = Tool(
    "ruff",
    "lint",
    PYTHON,
    narrows="--select= --ignore= --extend-ignore= --exclude= --extend-exclude= --isolated",
    values="--config= --output-format= --extend-select= --target-version= --line-length=",
    idle="--show-files --show-settings --add-noqa --fix-only --watch --diff",
    lenient="--exit-zero -e",
    stricter="--select --extend-select --preview --config --isolated --line-length",
)


def _cargo(name: str, kind: str, output: str = "rustc") -> Tool:
    narrows = _CARGO_TARGETS + " --skip= --ignored -E= --filterset= --partition="
    return Tool(name, kind, "rs", output, narrows, _CARGO_VALUES, "--no-run --list", "", "-W", "filters")


def _jest(name: str, narrows: str, idle: str = "") -> Tool:
    return Tool(name, "test", JAVASCRIPT, "", narrows, _JS_VALUES, idle)


#: By the words that start them.
TOOLS = {
    "pytest": _PYTEST,
    "py.test": _PYTEST,
    "unittest": _UNITTEST,
    "manage.py test": _UNITTEST,
    "django-admin test": _UNITTEST,
    "jest": _jest(
        "jest",
        "-t= --testNamePattern= --testPathPattern= --testPathPatterns= --testPathIgnorePatterns= -o --onlyChanged "
        "--changedSince= --findRelatedTests -f --onlyFailures --shard= --selectProjects=",
        "--listTests --showConfig --clearCache --init",
    ),
    "vitest": _jest("vitest", "-t= --testNamePattern= --changed --shard= --project= --exclude=", "list init bench"),
    "mocha": _jest("mocha", "-g= --grep= -f= --fgrep="),
    "node --test": _jest("node --test", "--test-name-pattern= --test-skip-pattern= --test-only --test-shard="),
    "go test": _GO_TEST,
    "cargo test": _cargo("cargo test", "test", "cargo test"),
    "cargo t": _cargo("cargo test", "test", "cargo test"),
    "cargo nextest run": _cargo("nextest", "test", "nextest"),
    "mvn": _MAVEN,
    "mvnw": _MAVEN,
    "gradle": _GRADLE,
    "gradlew": _GRADLE,
    "rspec": Tool(
        "rspec", "test", "rb", "", "-e= --example= -t= --tag= --only-failures -P=", "-f= --format= -o= --out= -r= -I="
    ),
    "ruff": _RUFF._replace(idle=_RUFF.idle + " rule config linter clean server version help analyze"),
    "ruff check": _RUFF,
    "flake8": _RUFF._replace(name="flake8", values="--config= --max-line-length="),
    "pylint": Tool("pylint", "lint", PYTHON, "", "-d= --disable= -E", "--rcfile= -j=", lenient="--exit-zero"),
    "eslint": Tool(
        "eslint",
        "lint",
        JAVASCRIPT,
        narrows="--ignore-pattern= --no-eslintrc --no-config-lookup",
        values="-c= --config= --ext= --max-warnings= -f= --format= --rule=",
        idle="--print-config --init --env-info -v",
        stricter="--rule",
    ),
    "biome check": Tool("biome", "lint", JAVASCRIPT),
    "biome lint": Tool("biome", "lint", JAVASCRIPT),
    "cargo clippy": _cargo("clippy", "lint"),
    "go vet": Tool("go vet", "lint", "go", values=_GO_VALUES, idle="-n"),
    "golangci-lint run": Tool(
        "golangci-lint", "lint", "go", values="-c= --timeout= --build-tags=", lenient="--issues-exit-code"
    ),
    "staticcheck": Tool("staticcheck", "lint", "go"),
    "rubocop": Tool("rubocop", "lint", "rb", narrows="--only= --except="),
    "shellcheck": Tool("shellcheck", "lint", "sh bash", values="-s= -S= -e= -f="),
    "mypy": Tool(
        "mypy",
        "types",
        PYTHON,
        narrows="-c= -m= --exclude=",
        values="--config-file= --python-version= --cache-dir=",
        idle="-V",
        stricter="--strict --python-version",
    ),
    "pyright": Tool("pyright", "types", PYTHON, values="-p= --project= --pythonversion="),
    "tsc": Tool(
        "tsc",
        "types",
        JAVASCRIPT,
        values="-p= --project= --outDir= --target= --module= --pretty=",
        idle="--init --showConfig --listFilesOnly --noCheck --clean -v",
        stricter="--strict",
    ),
    "ruff format": Tool("ruff format", "format", PYTHON, values="--config= --line-length="),
    "black": Tool("black", "format", PYTHON, values="-l= --line-length= --config=", lenient="--diff"),
    "isort": Tool("isort", "format", PYTHON, values="--profile=", lenient="--diff"),
    "prettier": Tool("prettier", "format", JAVASCRIPT, values="--config= --ignore-path="),
    "cargo fmt": _cargo("rustfmt", "format", "rustfmt"),
    "gofmt": Tool("gofmt", "format", "go"),
    "go fmt": Tool("gofmt", "format", "go", idle="-n"),
    "cargo build": _cargo("cargo build", "build"),
    "cargo check": _cargo("cargo check", "build"),
    "go build": Tool("go build", "build", "go", values=_GO_VALUES, idle="-n"),
    **{
        words: Tool(words, "build", operands="goals")
        for words in "uv build,poetry build,hatch build,vite build,next build,webpack,ninja,cmake --build,dotnet build,"
        "swift build".split(",")
    },
    "-m build": Tool("python -m build", "build", operands="goals"),
    "pre-commit run": _PRE_COMMIT,
    "prek run": _PRE_COMMIT,
}
BY_NAME = {tool.name: tool for tool in TOOLS.values()}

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

#: Programs that run the command after them, each with its options that take a value.
WRAPPERS = {
    "env": "-u= --unset=",
    "time": "-f= -o=",
    "nice": "-n=",
    "nohup": "",
    "exec": "",
    "command": "",
    "stdbuf": "",
    "xvfb-run": "-s= -n=",
    "timeout": "-s= -k= --signal= --kill-after=",
    "cross-env": "",
    "uv run": "--with= --extra= --group= --python= -p= --project= --package= --env-file= --with-requirements=",
    "uvx": "--with= --from= --python= -p=",
    "uv tool run": "--with= --from= --python= -p=",
    "poetry run": "",
    "pipenv run": "",
    "pdm run": "",
    "hatch run": "",
    "pipx run": "--spec=",
    "conda run": "-n= -p=",
    "coverage run": "--source= --rcfile= --data-file= --omit= --include=",
    "npx": "-p= --package=",
    "bunx": "",
    "npm exec": "--package=",
    "pnpm exec": "",
    "pnpm dlx": "",
    "yarn exec": "",
    "bundle exec": "",
    "c8": "--reporter=",
    "nyc": "--reporter=",
    "git truth run": "",
    "git-truth run": "",
}

#: The kind of check that a target, script or session makes, by the first word of its name.
NAMED_KINDS = {
    **dict.fromkeys(("test", "tests", "t", "unittest", "pytest", "spec", "e2e"), "test"),
    **dict.fromkeys(("lint", "vet", "clippy"), "lint"),
    **dict.fromkeys(("typecheck", "types", "type", "typing", "mypy", "tsc"), "types"),
    **dict.fromkeys(("format", "fmt"), "format"),
    **dict.fromkeys(("build", "compile", "all"), "build"),
}

#: Programs that check nothing, and by themselves change no source file.
BYSTANDERS = frozenset(
    "true false : echo printf cat tail head tee grep egrep rg wc sort uniq less ls pwd sleep date set export unset "
    "source . exit which test [ [[ mkdir rm touch clear trap umask ulimit cut tr sed awk".split()
)
#: Programs that prepare for tests. A test target that runs nothing else tests nothing.
CHORES = frozenset("cp mv ln chmod find tar curl pip pip3 uv npm poetry cc gcc g++ clang javac cmake".split())
