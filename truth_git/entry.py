"""The `git-truth` executable."""


def main() -> None:
    from truth_git.cli.main import run

    run()
