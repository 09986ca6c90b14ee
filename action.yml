name: git truth
description: Check what a pull request's description and commits claim against its diff and receipts of real runs.
branding:
  icon: check-circle
  color: green

inputs:
  token:
    description: The token for reading the pull request and for the comment. It needs `pull-requests` write permission; without that there is no comment.
    default: ${{ github.token }}
  comment:
    description: Whether to keep one comment on the pull request up to date (true or false).
    default: "true"
  fail-on:
    description: The mildest verdict that fails the job (contradicted, doubted or refused).
    default: contradicted
  trusted-keys:
    description: Public keys whose receipts count, one a line.
    default: ""

outputs:
  contradicted:
    description: How many claims are contradicted.
    value: ${{ steps.check.outputs.contradicted }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false

    # -I keeps the pull request's own files, which fill the working directory, off Python's import path.
    - id: install
      name: Install git truth
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/git-truth"
        installed="$RUNNER_TEMP/git-truth/bin/python"
        [ "$RUNNER_OS" != Windows ] || installed="$RUNNER_TEMP/git-truth/Scripts/python.exe"
        "$installed" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$installed" >> "$GITHUB_OUTPUT"

    # The description is read from the event's file, and never passes through a shell.
    - id: check
      name: Check the description and the commits
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        TRUTH_TOKEN: ${{ inputs.token }}
        TRUTH_COMMENT: ${{ inputs.comment }}
        TRUTH_FAIL_ON: ${{ inputs.fail-on }}
        TRUTH_TRUSTED_KEYS: ${{ inputs.trusted-keys }}
      run: '"$PYTHON" -I -X utf8 -m truth_git.action'
