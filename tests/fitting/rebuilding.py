"""Fitting both tables. Each repository is scored by tables that were fitted without it."""

import json
import pickle
from collections import Counter
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from tests.fitting import examples, weighing, wording
from tests.fitting.corpus import BEST_FIRST, Readings
from tests.fitting.extraction import extract
from tests.fitting.weighing import BLOCK, DOUBT
from truth_git.verdict.decision import may_block, may_doubt
from truth_git.verdict.outright import is_outright, is_suspect
from truth_git.verdict.tables import FOLDER

FOLDS = 4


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
    sizes = Counter(text.fault for each in texts.values() for text in each)
    print(f"{sizes['']} commits and {sizes['edit']} planted lies, each scored with its repository held out")
    print("verdict from score   planted   commits   real   slip   misread   unread")
    scored = list(zip(found, scores, strict=False))

    def reaching(least, may, always=is_outright):
        return [each for each, score in scored if may(each.compared) and (score >= least or always(each.compared))]

    for least in (BLOCK + 0.5, BLOCK, BLOCK - 0.5):
        _row("block", least, reaching(least, may_block), sizes)
    blocked = {id(each.text) for each in reaching(BLOCK, may_block)}
    for least in (DOUBT + 0.5, DOUBT, DOUBT - 0.5):
        doubted = reaching(least, may_doubt, is_suspect)
        _row("doubt", least, [each for each in doubted if id(each.text) not in blocked], sizes)


def _row(verdict, least, flagged, sizes):
    """A text counts once, by the best reading of what is flagged in it."""
    worst_first = sorted(flagged, key=lambda each: BEST_FIRST.index(each.reading), reverse=True)
    best = {id(each.text): each for each in worst_first}.values()
    faults = Counter(each.text.fault for each in best)
    read = Counter(each.reading for each in best if not each.text.fault)
    print(
        f"{verdict:7}{least:11.2f}{faults['edit'] / sizes['edit']:10.0%}{faults[''] / sizes['']:10.2%}"
        f"{read['real']:7}{read['slip']:7}{read['misread']:10}{read[None]:9}"
    )
