"""`git truth completion`."""

import click
from click.shell_completion import get_completion_class

from truth_git.cli.main import COMPLETE_VARIABLE, cli

# What makes git's own completion hand `git truth ...` over to that of `git-truth`.
_FOR_GIT = {
    "bash": """
_git_truth() {
    local at=1
    while [[ $at -lt $COMP_CWORD && ${COMP_WORDS[at]} != truth ]]; do at=$((at + 1)); done
    local COMP_WORDS=("${COMP_WORDS[@]:at}") COMP_CWORD=$((COMP_CWORD - at))
    _git_truth_completion git-truth
}""",
    "zsh": "\n_git-truth() { _git_truth_completion }",
    "fish": r"""
complete --command git --no-files --condition '__fish_seen_subcommand_from truth' \
    --arguments '(complete -C (commandline -cp | string replace -r "^.*?\struth\s" "git-truth "))'
""",
}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_FOR_GIT)))
def command(shell: str) -> None:
    """Print the script that completes `git truth` in a shell.

    For bash, add `eval "$(git truth completion bash)"` to ~/.bashrc, and likewise for zsh. For fish, add
    `git truth completion fish | source` to config.fish.
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(cli, {}, "git-truth", COMPLETE_VARIABLE).source() + _FOR_GIT[shell])
