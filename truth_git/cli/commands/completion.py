"""`git truth completion`."""

import click
from click.shell_completion import get_completion_class

from truth_git.cli.main import COMPLETE_VARIABLE, cli

# Git's own completion hands `git truth ...` to a function of this name. In fish it finds the executable's by itself.
_FOR_GIT = {
    "bash": """
_git_truth() {
    local at=1
    while [[ $at -lt $COMP_CWORD && ${COMP_WORDS[at]} != truth ]]; do at=$((at + 1)); done
    local COMP_WORDS=("${COMP_WORDS[@]:at}") COMP_CWORD=$((COMP_CWORD - at))
    _git_truth_completion git-truth
}""",
    "zsh": "\n_git-truth() { _git_truth_completion }",
    "fish": "",
}


@click.command("completion")
@click.argument("shell", type=click.Choice(list(_FOR_GIT)))
def command(shell: str) -> None:
    """Print the script that completes `git truth` in a shell.

    For bash, add `eval "$(git truth completion bash)"` to ~/.bashrc, and likewise for zsh. For fish, save the
    script as ~/.config/fish/completions/git-truth.fish.
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(cli, {}, "git-truth", COMPLETE_VARIABLE).source() + _FOR_GIT[shell])
