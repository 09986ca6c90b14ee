# The newest git, and the hook managers that do not come with the dev extra. Without them, those tests skip.
hook_tools="${XDG_CACHE_HOME:-$HOME/.cache}/truth-git-ci"
if [ ! -x "$hook_tools/git/bin/git" ] && command -v micromamba >/dev/null; then
  micromamba create -q -y -p "$hook_tools/git" -c conda-forge git >/dev/null
fi
if [ -x "$hook_tools/git/bin/git" ]; then
  export TRUTH_TEST_NEWEST_GIT="$hook_tools/git/bin/git"
fi
if [ ! -x "$hook_tools/node_modules/.bin/husky" ] && command -v npm >/dev/null; then
  npm install --silent --no-audit --no-fund --prefix "$hook_tools" husky@9
fi
export TRUTH_TEST_TOOLS="$hook_tools/node_modules/.bin"
