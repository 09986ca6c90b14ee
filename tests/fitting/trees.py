"""What the checks of weakened tests, stubs, renames and behaviour say about real history.

python -m tests.fitting.trees CLONES fit|exam COMMITS [FIRST:END]
"""

import sys
from collections import Counter

from tests.claims.scenes import RULES
from tests.fitting.corpus import sources
from truth_git.evidence.facts import Facts
from truth_git.git.pairs import pair_of
from truth_git.message.reader import read
from truth_git.registry import kinds_for
from truth_git.settings import load_settings

KINDS = ("runs", "unfinished", "renaming", "behaviour")


def findings(repo, commit, settings):
    message, facts = read(commit.message.rstrip(), "commit"), Facts(repo, pair_of(repo, commit), settings)
    kinds = [kind for name, kind in kinds_for(message, facts) if name in KINDS]
    return [found for kind in kinds for found in kind.judge(message, facts) if found and found.rule in RULES]


def main(clones, use, count, part=":"):
    totals, settings = Counter(), load_settings(None)
    for source in sources(use)[slice(*(int(end) if end else None for end in part.split(":")))]:
        with source.open(clones) as repo:
            for commit in source.commits(repo, int(count)):
                found = findings(repo, commit, settings)
                totals.update(["commits", *{getattr(each, "verdict", "notice") for each in found}])
                for each in found:
                    print(source.folder, commit.id[:10], commit.message.partition("\n")[0][:100])
                    said = commit.message[each.start : each.end] if hasattr(each, "start") else ""
                    print(f"  {getattr(each, 'verdict', 'notice')} {each.rule}: {said[:80]!r} {each.reason}")
                    print(
                        *(f"    {at.path}:{at.line} {(at.quote or '')[:110]}" for at in each.evidence[:2] if at.path),
                        sep="\n",
                    )
    print(dict(totals))


if __name__ == "__main__":
    main(*sys.argv[1:])
