"""Fuzz a reader: pip install atheris; python -m tests.robustness.fuzz text|output|command|payload [SECONDS]

It stops at the first input that raises or takes ten seconds, and saves it in the current folder.
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["truth_git"], enable_loader_override=False):
    from tests.benchmarks.measuring import seal
    from tests.robustness import targets
    from tests.sandbox import Sandbox
    from truth_git.cases.catalogue import load_rules
    from truth_git.receipts.envelope import sealed
    from truth_git.receipts.receipt import Receipt

RUNNERS = Path(__file__).parents[2] / "fixtures" / "runners"
NOTE = 'app.py\n  abcd1234abcd1234 1-3,5\n---\n{"schema_version": "authorship/3.0.0"}\n'
PAYLOAD = {
    "tool_name": "Bash",
    "tool_input": {"command": "pytest"},
    "tool_response": {"stdout": "1 passed", "llmContent": "Output: ok\nExit Code: 1"},
    "error": "Exit code 1\n1 failed",
    "duration_ms": 5,
    "workspace_roots": ["."],
}


def seeds_for(name):
    if name == "text":
        return [NOTE, *(case.text for rule in load_rules().values() for case in rule.examples)]
    if name == "output":
        return [f"{first}{path.read_text()}" for path in RUNNERS.iterdir() for first in "0123456789:;<=>?"]
    if name == "command":
        return [f"(cd a && X=1 {command} 2>&1 | tail -n5) || echo $(pwd) 'x'; exit" for command in targets.COMMANDS]
    return [json.dumps(PAYLOAD), sealed(Receipt("0" * 40, "pytest", "")).decode()]


def main(name, seconds="30"):
    with tempfile.TemporaryDirectory() as home:
        seal(home)
        corpus = Path(home, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds_for(name)):
            (corpus / str(number)).write_text(seed)
        words = Path(home, "words")
        escaped = ("".join(f"\\x{byte:02x}" for byte in piece.encode(errors="replace")) for piece in targets.PIECES)
        words.write_text("".join(f'"{piece}"\n' for piece in escaped))
        # Kinds of claim are imported on use.
        with targets.staged_example(Sandbox.init(Path(home, "project"))) as facts, atheris.instrument_imports():
            check = {
                "text": lambda text: targets.check_text(text, facts),
                # The first character picks the runner.
                "output": lambda text: targets.check_output(text[1:], targets.COMMANDS[ord(text[:1] or "0") % 16]),
                "command": lambda text: targets.check_output("1 passed in 0.01s", text),
                "payload": targets.check_payload,
            }[name]
            options = [
                f"-max_total_time={seconds}",
                "-timeout=10",
                "-max_len=2000",
                "-len_control=0",
                f"-dict={words}",
                str(corpus),
            ]
            atheris.Setup([sys.argv[0], *options], lambda data: check(data.decode(errors="replace")))
            atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
