"""How many faulty and clean texts are flagged, beside trustguard-ai in rule mode if it is installed.

pip install trustguard-ai; python -m tests.benchmarks.figures
"""

from pathlib import Path

from truth_git.cases.case import load_cases
from truth_git.cases.runner import run_cases

CASES = Path(__file__).parents[2] / "fixtures" / "cases"


def by_git_truth(cases):
    return [outcome.got in ("contradicted", "doubted") or bool(outcome.report.notices) for outcome in run_cases(cases)]


def by_trustguard(cases):
    from trustguard_ai import build_guard

    # Its default mode would call a model if the environment named one.
    guard = build_guard("rule")
    return [guard.check(case.text, list(case.sources.values())).verdict.value != "pass" for case in cases]


def row(name, tool, flags):
    """Cases come in pairs: a clean text, then its faulty twin."""
    clean, faulty = flags[::2], flags[1::2]
    caught = f"{sum(faulty)}/{len(faulty)} ({sum(faulty) / len(faulty):.0%})"
    print(f"{name:22}{tool:16}{caught:>18}{f'{sum(clean)}/{len(clean)}':>16}")


def main():
    sets = {path.stem: load_cases(path) for path in sorted(CASES.glob("figures*.yaml"))}
    print(f"{'cases':22}{'tool':16}{'faulty flagged':>18}{'clean flagged':>16}")
    for tool, flagged in {"git truth": by_git_truth, "trustguard-ai": by_trustguard}.items():
        try:
            flags = {name: flagged(cases) for name, cases in sets.items()}
        except ModuleNotFoundError:
            print(f"{tool} is not installed")
            continue
        for name, found in flags.items():
            row(name, tool, found)
        row("all", tool, [flag for found in flags.values() for flag in found])


if __name__ == "__main__":
    main()
