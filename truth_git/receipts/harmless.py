"""The options that are known to leave a tool checking all that it would without them.

Any other option makes a run a subset. One with `=` takes a value, and `*` stands for any text.
"""


def _usual(*names: str) -> str:
    """A configuration file that the tool would have found by itself."""
    suffixes = ("?s", "??s", "json", "y*ml")
    return "".join(
        f"{option}={name}.{suffix} " for option in ("-c", "--config") for name in names for suffix in suffixes
    )


#: Of any program, known or not.
ANY = "-v -vv -vvv -q -qq --verbose --quiet --silent --color --colors --no-color --no-colors"

PYTHON = "-m -c -u -B -b -bb -E -I -s -P -X= -W=error* -W=default -W=always -3*"
PYTEST = (
    "-x -s -l -r= -n= -W=error* -W=default -W=always -p=no:cacheprovider -p=no:randomly -p=no:cov -p=no:xdist "
    "-p=no:sugar -p=no:logging -p=no:faulthandler -o=addopts= -o=log_* -o=cache_dir=* -o=console_* -o=junit_* "
    "-c=pytest.ini -c=pyproject.toml -c=setup.cfg -c=tox.ini --exitfirst --maxfail= --tb= --color= --capture= "
    "--no-header --no-summary --showlocals --full-trace --show-capture= --disable-warnings --disable-pytest-warnings "
    "--durations= --durations-min= --junitxml= --junit-xml= --html= --self-contained-html --json-report* --cov= "
    "--cov-report= --cov-config= --cov-fail-under= --cov-* --no-cov --timeout= --basetemp= --import-mode= --dist= "
    "--numprocesses= --log-level= --log-cli-level= --log-file= --log-* --strict* --ff --failed-first --nf --new-first "
    "--cache-clear --doctest-modules --doctest-glob= --runxfail --reruns= --ds= --reuse-db --create-db "
    "--asyncio-mode= --random-order --randomly-seed= --hypothesis-seed= --hypothesis-show-statistics "
    "--benchmark-disable"
)
# The value of -s is read as an operand, and so as a path.
UNITTEST = (
    "-f -c -b -s -t= --failfast --catch --buffer --locals --durations= --start-directory --top-level-directory= "
    "--settings= --parallel= --keepdb --noinput --no-input --verbosity= --shuffle --timing"
)

_JAVASCRIPT = "--reporter= --require= --import= --loader= --timeout= --bail --enable-source-maps --no-warnings "
JEST = (
    _JAVASCRIPT
    + _usual("jest.config")
    + (
        "-b -i -w= --ci --runInBand --maxWorkers= --coverage* --collectCoverage --no-coverage --coverageDirectory= "
        "--coverageReporters= --reporters= --json --outputFile= --env= --testTimeout= --no-cache --forceExit "
        "--detectOpenHandles --passWithNoTests --watchAll --no-watchman --logHeapUsage --randomize --noStackTrace "
        "--errorOnDeprecated --workerIdleMemoryLimit= --expand"
    )
)
VITEST = (
    _JAVASCRIPT
    + _usual("vitest.config", "vite.config")
    + (
        "--run --no-watch --watch --globals --bail= --coverage* --no-coverage --outputFile= --outputFile.* "
        "--environment= --dom --pool= --poolOptions.* --maxWorkers= --minWorkers= --testTimeout= --hookTimeout= "
        "--passWithNoTests --no-cache --no-file-parallelism --no-isolate --typecheck --sequence.* --logHeapUsage "
        "--hideSkippedTests --retry="
    )
)
MOCHA = _JAVASCRIPT + (
    "-b -c -p -R= -O= -r= -t= -s= -j= -u= --config=.mocharc.?s --config=.mocharc.y*ml --config=.mocharc.json "
    "--recursive --exit --parallel --jobs= --slow= --ui= --reporter-option= --reporter-options= --check-leaks "
    "--forbid-only --forbid-pending --fail-zero --full-trace --no-timeouts --retries= --sort --diff --inline-diffs"
)
NODE = _JAVASCRIPT + (
    "-r= --test-reporter= --test-reporter-destination= --test-concurrency= --test-timeout= --test-force-exit "
    "--test-coverage-* --experimental-test-coverage --experimental-*-types --experimental-*modules --env-file= "
    "--experimental-test-module-mocks --trace-* --max-old-space-size --max_old_space_size --expose-gc "
    "--no-deprecation --disable-warning= --unhandled-rejections --use-*-ca --openssl-legacy-provider"
)
PACKAGE_MANAGER = "-s -r -ws --recursive --workspaces --if-present --loglevel= --stream --parallel --offline"

GO = (
    "-a -x -json -race -msan -asan -cover -failfast -fullpath -trimpath -buildvcs -benchmem -tags= -timeout= -count= "
    "-p= -parallel= -o= -ldflags= -gcflags= -coverprofile= -covermode= -coverpkg= -mod= -modcacherw -cpu= -bench= "
    "-benchtime= -shuffle= -vet= -cpuprofile= -memprofile="
)
CARGO = (
    "-r -j= -F= -D= -W= -P=ci -P=default --workspace --all --all-features --all-targets --features= --release "
    "--locked --frozen --offline --target= --target-dir= --profile= --jobs= --color= --message-format= --no-fail-fast "
    "--fail-fast --keep-going --timings --nocapture --no-capture --show-output --include-ignored --test-threads= "
    "--format= --retries= --status-level= --final-status-level= --failure-output= --success-output= --no-deps --check "
    "--hide-progress-bar --run-ignored=all --deny= --warn="
)
MAVEN = (
    "-B -o -e -X -U -V -C -ntp -nsu -ff -fae -am -T= -s= -gs= --batch-mode --offline --errors --debug --threads= "
    "--no-transfer-progress --update-snapshots --show-version --settings= --fail-fast --fail-at-end -DskipTests "
    "-Dmaven.test.skip -Dmaven.repo.local -Dstyle.color -Dgpg.skip -Dmaven.javadoc.skip -Djacoco.skip -DforkCount "
    "-DtrimStackTrace -Dfile.encoding -Dorg.slf4j.* -Dsurefire.useFile"
)
GRADLE = (
    "-i -s -S -x=test --console= --offline --daemon --no-daemon --info --stacktrace --continue --parallel --scan "
    "--max-workers= --rerun --rerun-tasks --build-cache --no-build-cache --configuration-cache --warning-mode= "
    "--no-configuration-cache --refresh-dependencies --fail-fast"
)
RSPEC = (
    "-b -c -w -p= -f= -o= -r= -I= --format= --out= --require= --order= --seed= --profile= --backtrace --warnings "
    "--fail-fast --no-fail-fast --force-color --tty"
)

#: Linters, type checkers and formatters, which name these options much alike.
LINTER = (
    "-j= -f= -o= --format= --output-format= --output-file= --reporter= --jobs= --no-cache --cache --cache-dir= "
    "--cache-location= --statistics --count --show-source --show-fixes --fix --no-fix --unsafe-fixes --write --check "
    "--diff --strict --preview --extend-select= --max-warnings= --timeout= --config=pyproject.toml "
)
ESLINT = LINTER + _usual("eslint.config") + "--ext= --report-unused-disable-directives"
MYPY = LINTER + (
    "--config-file=pyproject.toml --config-file=mypy.ini --python-version= --pretty --no-incremental --warn-* "
    "--disallow-* --check-untyped-defs --no-error-summary --no-color-output --no-site-packages --install-types "
    "--non-interactive --show-error-* --explicit-package-bases --namespace-packages"
)
TSC = "-b -p=. -p=tsconfig.json --project=. --project=tsconfig.json --build --noEmit --pretty= --outDir= --strict "
TSC += "--incremental --force --skipLibCheck --declaration"
FORMATTER = LINTER + "-c -d -l -s -w --list-different --check-only --log-level="
PRE_COMMIT = "-a --all-files --show-diff-on-failure --color="
BUILDER = "-j= -k -c= -o= --parallel= --config= --configuration= --mode= --outdir= --out-dir= --sdist --wheel "
BUILDER += "--no-isolation --no-restore --clean-first --progress"

MAKE = "-B -k -r -R -s -w -j= -O -C= -d= --directory= --working-directory= --always-make --keep-going --jobs= "
MAKE += "--jobserver-* --output-sync --print-directory --no-print-directory --no-builtin-rules"
