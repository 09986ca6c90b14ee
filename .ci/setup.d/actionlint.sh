# actionlint, for action.yml and the workflow in the docs.
TRUTH_TEST_ACTIONLINT=$(command -v actionlint || echo "${TMPDIR:-/tmp}/truth-actionlint/bin/actionlint")
if [ ! -x "$TRUTH_TEST_ACTIONLINT" ] && command -v micromamba > /dev/null; then
  micromamba create -q -y -p "${TMPDIR:-/tmp}/truth-actionlint" -c conda-forge actionlint > /dev/null
fi
export TRUTH_TEST_ACTIONLINT
