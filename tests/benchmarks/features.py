"""Each check that reads more than the changed lines, through every interface: python -m tests.benchmarks.features

Each is set off by a change to ten files of 300 lines, among 2,000. Times are shown as multiples of gitlint's.
"""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks.interfaces import measure_all
from tests.benchmarks.measuring import peers, seal
from tests.benchmarks.projects import Scene, module, path_of

_ORDER = "def {name}(order, rate=2):\n    price = order.amount * rate\n    return price + order.tax\n\n\n"
_TEST = "def test_{name}():\n    assert {name}(ORDER) == 3\n\n\n"
_NAMES = [[f"total_{file}_{at}" for at in range(60)] for file in range(10)]
CODE = {f"shop/till{at}.py": "".join(_ORDER.format(name=name) for name in names) for at, names in enumerate(_NAMES)}
TESTS = {f"tests/test_till{at}.py": "".join(_TEST.format(name=n) for n in names) for at, names in enumerate(_NAMES)}
BEFORE = {path_of(number): module(number) for number in range(1980)} | CODE | TESTS


def scene(message, files, old, new, rule):
    return Scene(BEFORE, {path: text.replace(old, new, 1) for path, text in files.items()}, message, rule)


UNRELATED = (
    "Keep idle sockets alive in the connection pool\n\nThe proxy dropped sockets after thirty seconds of silence, so"
    " send a heartbeat from a background thread and reconnect when the handshake times out."
)
STUB = "def charge_card(card):\n    raise NotImplementedError\n\n\ndef "
PASTED = (
    "Round the price\n\nI made this edit in shop/till0.py:\n\n```diff\n+    price = round(order.amount) * rate\n```"
)
FEATURES = {
    "absent": scene("Add `round_price()`", CODE, "order.amount", "round(order.amount)", "symbol-absent"),
    "unrelated": scene(UNRELATED, CODE, "order.amount", "round(order.amount)", "message-unrelated"),
    "stub": scene("Implement charge_card()", CODE, "def ", STUB, "stub-called-done"),
    "cheating": scene("Fix the failing tests", TESTS, "def ", "@pytest.mark.skip\ndef ", "fixed-by-skipping"),
    "refactor": scene("Wrap a line. No behaviour change", CODE, "(order, ", "(\n    order, ", "behaviour-kept"),
    "rename": scene("Rename `total_0_0` to `sum_0` everywhere", CODE, "total_0_0", "sum_0", "rename-incomplete"),
    "pasted": scene(PASTED, CODE, "order.amount", "round(order.amount)", "pasted-fits"),
    "tests": scene("Add tests for the tills", TESTS, "def ", f"{_TEST.format(name='more')}def ", "tests-added"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    options, tools, columns = parser.parse_args(), peers(), []
    for each in FEATURES.values():
        with tempfile.TemporaryDirectory() as home:
            seal(home)
            columns.append(measure_all(Path(home, "project"), each, tools, options.rounds))
    print(f"{'':28}" + "".join(f"{name:>10}" for name in FEATURES))
    for name in columns[0]:
        print(f"{name:28}" + "".join(f"{costs[name].seconds / costs['gitlint'].seconds:10.2f}" for costs in columns))


if __name__ == "__main__":
    main()
