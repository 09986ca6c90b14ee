"""Rebuilds the tables in truth_git/verdict/tables from real history, and prints how well they do."""

import argparse
from pathlib import Path

from tests.fitting import corpus, exam, rebuilding
from truth_git.errors import TruthError


def main():
    parser = argparse.ArgumentParser("python -m tests.fitting", description=__doc__)
    parser.add_argument("--clones", type=Path, required=True, help="a folder with a clone of each, named OWNER+NAME")
    parser.add_argument("--cache", type=Path, required=True, help="for what the rules find; empty it when they change")
    parser.add_argument("--only", choices=["fit", "exam"], help="do one of the two steps")
    parser.add_argument("--without", nargs="+", default=[], metavar="OWNER/NAME", help="keep these out of the fit")
    parser.add_argument("-n", type=int, default=300, help="how many commits of each repository to examine")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    try:
        if options.only != "exam":
            sources = [each for each in corpus.sources("fit") if each.name not in options.without]
            rebuilding.rebuild(sources, options.clones, options.cache)
        if options.only != "fit":
            exam.examine(corpus.sources("exam"), options.clones, options.n)
    except TruthError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
