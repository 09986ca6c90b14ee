- id: truth
  name: git truth
  description: Reject a commit message that the staged change or a receipt contradicts.
  entry: git-truth hook commit-msg
  language: python
  stages: [commit-msg]
  always_run: true
  # Otherwise a doubt, or a hook that could not run, would be hidden behind "Passed".
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: truth-push
  name: git truth (push)
  description: Reject a push of your own commits whose messages or notes are contradicted.
  entry: git-truth hook pre-push
  language: python
  stages: [pre-push]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: truth-run
  name: git truth run
  description: Run the command in `args`, and keep a receipt for it.
  entry: git-truth hook run
  language: python
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  minimum_pre_commit_version: 3.2.0

- id: truth-audit
  name: git truth audit
  description: Check the docs against the staged code.
  entry: git-truth audit --staged
  language: python
  stages: [pre-commit]
  always_run: true
  pass_filenames: false
  verbose: true
  minimum_pre_commit_version: 3.2.0
