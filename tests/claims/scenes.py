"""A message over one edit to a few files, judged in a real repository."""

from truth_git.cases.case import parse_case
from truth_git.cases.catalogue import RULES_FOLDER, rules_in
from truth_git.cases.runner import run_cases

RULES = {rule.name for rule in rules_in(RULES_FOLDER / "trees.yaml")}


def edited(files, *swaps):
    """The files in which some `old` gives way to its `new`."""
    after = dict(files)
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert any(old in text for text in after.values()), old
        after = {path: text.replace(old, new) for path, text in after.items()}
    return after


def said(text, before, after):
    """What these kinds say, on one line."""
    [outcome] = run_cases([parse_case({"text": text, "before": before, "after": after, "expect": "nothing"}, text)])
    found = [(each.verdict, each) for each in outcome.report.results if each.rule in RULES]
    found += [("notice", each) for each in outcome.report.notices if each.rule in RULES]
    return "; ".join(
        f"{verdict} {each.rule}: {each.reason} at {each.evidence[0].path}:{each.evidence[0].line}"
        for verdict, each in found
    )
