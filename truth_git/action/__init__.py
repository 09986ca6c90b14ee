"""The GitHub Action. action.yml runs it as `python -m truth_git.action`."""
