"""Rebuilds the fitted tables from real history, and prints how well they do."""

import argparse
from pathlib import Path

from tests.fitting import corpus, exam, rebuilding, vocabulary
from truth_git.errors import TruthError


def main():
    parser = argparse.ArgumentParser("python -m tests.fitting", description=__doc__)
    parser.add_argument("--clones", type=Path, required=True, help="a folder with a clone of each, named OWNER+NAME")
    parser.add_argument("--cache", type=Path, required=True, help="for what the rules find; empty it when they change")
    parser.add_argument("--only", choices=["fit", "vocabulary", "exam"], help="do one of the three steps")
    parser.add_argument("--without", nargs="+", default=[], metavar="OWNER/NAME", help="keep these out of the fit")
    parser.add_argument("-n", type=int, default=1000, help="how many commits of each repository to examine")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    try:
        sources = [each for each in corpus.sources("fit") if each.name not in options.without]
        if options.only in (None, "fit"):
            rebuilding.rebuild(sources, options.clones, options.cache)
        if options.only in (None, "vocabulary"):
            vocabulary.rebuild(sources, options.clones, options.cache)
        if options.only in (None, "exam"):
            exam.examine(corpus.sources("exam"), options.clones, options.n)
    except TruthError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
