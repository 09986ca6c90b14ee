"""The project's own examples, which teach the second table about claims that history has few of."""

import tempfile
from pathlib import Path

from tests.fitting import weighing
from tests.fitting.corpus import Readings
from tests.fitting.extraction import Text, rows_of
from tests.fitting.weighing import BLOCK, DOUBT
from truth_git.cases.case import load_cases
from truth_git.cases.catalogue import load_rules
from truth_git.cases.runner import drafts_of
from truth_git.evidence.change import Change
from truth_git.git.pairs import commit_pair
from truth_git.git.scratch import import_histories, scratch_repo

CASES = Path(__file__).parents[2] / "fixtures" / "cases"
#: For what a case expects, whether its score should be high, and the threshold that it has to clear or stay under.
TARGETS = {"contradicted": (1, BLOCK), "doubted": (0.75, DOUBT), "innocent": (0, BLOCK - 0.5)}
#: How much an example counts that has to come out right, and one of those that are held to a rate.
PLAIN, HARD = 5, 4


def examples(table):
    """Those of the rule catalogue, and the cases."""
    weights = {case.id: (case, PLAIN) for rule in load_rules().values() for case in rule.examples}
    for path in sorted(CASES.glob("*.yaml")):
        weights |= {case.id: (case, PLAIN if path.stem.startswith("plain") else HARD) for case in load_cases(path)}
    cases = [case for case, _ in weights.values() if not (case.runs or case.sources or case.logs or case.genre)]
    found = []
    with tempfile.TemporaryDirectory() as folder, scratch_repo(f"{folder}/cases") as repo:
        for case, commits in zip(cases, import_histories(repo, list(map(drafts_of, cases))), strict=True):
            rows, _ = rows_of(case.text, Change(repo, commit_pair(repo, commits[-1])), {}, (0, len(case.text)))
            for each in weighing.examples_of("", [Text("", case.text, "example", rows)], table, Readings()):
                weight = each.weight * weights[case.id][1]
                target, offset = TARGETS.get(case.expect, (0, DOUBT))
                found.append(each._replace(target=target, offset=offset, weight=weight))
    return found
