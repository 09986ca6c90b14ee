"""Fitting both tables. Each repository is scored by tables that were fitted without it."""

import json
import pickle
from collections import Counter
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from tests.fitting import examples, weighing, wording
from tests.fitting.corpus import Readings
from tests.fitting.extraction import extract
from truth_git.verdict.tables import FOLDER

FOLDS = 4
#: Chosen from the printed table: half of the doubts, and three quarters of the blocks, have to be real errors.
DOUBT, BLOCK = -1.0, 1.0


def rebuild(sources, clones, cache):
    with get_context("spawn").Pool(maxtasksperchild=1) as pool:
        paths = pool.map(partial(extract, clones=clones, cache=cache), sources, 1)
    texts = {each.name: pickle.loads(path.read_bytes()) for each, path in zip(sources, paths, strict=True)}
    readings, fold_of = Readings(), {name: at % FOLDS for at, name in enumerate(texts)}

    def fit_wording(without):
        kept = (texts[name] for name in texts if fold_of[name] != without)
        return wording.fit([[text for text in each if _is_honest(text, readings)] for each in kept])

    *held_out, table = map(fit_wording, [*range(FOLDS), None])
    found = [
        each for name in texts for each in weighing.examples_of(name, texts[name], held_out[fold_of[name]], readings)
    ]
    problem = weighing.Problem([*found, *examples.examples(table)])
    report(texts, found, problem.held_out_scores(fold_of))
    Path(FOLDER, "wording.bin").write_bytes(table.tobytes())
    Path(FOLDER, "signs.json").write_text(
        json.dumps({"doubt": DOUBT, "block": BLOCK, "terms": problem.terms()}, indent=0) + "\n"
    )


def _is_honest(text, readings):
    return text.rows and not text.fault and not readings.finds_fault_with(text.commit)


def report(texts, found, scores):
    worst = {}
    for each, score in zip(found, scores, strict=False):
        worst[id(each.text)] = max(worst.get(id(each.text), (score, each)), (score, each), key=lambda pair: pair[0])
    sizes = Counter(text.fault for each in texts.values() for text in each)
    print(f"{sizes['']} commits and {sizes['edit']} planted lies, each scored with its repository held out")
    print("from score   planted   commits   of which read as: real   slip   misread")
    for least in (BLOCK + 1, BLOCK + 0.5, BLOCK, (BLOCK + DOUBT) / 2, DOUBT, DOUBT - 0.5):
        flagged = [each for score, each in worst.values() if score >= least]
        faults, read = Counter(each.text.fault for each in flagged), Counter(each.reading for each in flagged)
        print(
            f"{least:10.2f}{faults['edit'] / sizes['edit']:10.0%}{faults[''] / sizes['']:10.2%}"
            f"{read['real']:25}{read['slip']:7}{read['misread']:10}"
        )
