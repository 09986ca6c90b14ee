"""What a receipt holds."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

Outcome = Literal["passed", "failed", "unproven"]


class Counts(NamedTuple):
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    #: Deselected tests and subtests: neither passed nor skipped, but someone might count them.
    others: int = 0

    def __str__(self) -> str:
        named = zip(self, ("passed", "failed", "skipped"), strict=False)
        return ", ".join(f"{number} {name}" for number, name in named if number) or "no tests"


def total(counts: tuple[Counts, ...] | list[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


class Results(NamedTuple):
    counts: Counts
    failing: tuple[str, ...]


class Step(NamedTuple):
    """One check that a command ran."""

    tool: str
    #: test, lint, types, format, build or hooks.
    kind: str
    #: The tool's own command line, without what wrapped it.
    line: str
    outcome: Outcome = "unproven"
    #: Why it is unproven, or why its failure may not be the content's fault.
    doubt: str = ""
    #: The paths that it was confined to, from the top of the tree, and the other filters that it was given.
    paths: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    #: Options and variable names that may change its result.
    options: tuple[str, ...] = ()
    #: One for each summary that it printed. Empty where they are unknown or may be incomplete.
    counts: tuple[Counts, ...] = ()
    failing: tuple[str, ...] = ()
    warned: bool = False
    #: Whether there may be more tests than it counts: it stopped at a failure, or the project's own command chose them.
    incomplete: bool = False
    #: The targets and scripts through which it was reached, such as "make test".
    via: tuple[str, ...] = ()

    @property
    def flags(self) -> tuple[str, ...]:
        """The options that take no value."""
        return tuple(option for option in self.options if not option.endswith("="))

    @property
    def is_subset(self) -> bool:
        return bool(self.paths or self.filters)

    @property
    def result(self) -> str:
        if self.outcome == "unproven":
            return self.doubt
        return str(total(self.counts)) if self.counts else self.outcome + " with warnings" * self.warned


class Proof(NamedTuple):
    """The same command on tree `base`, with only the test changes applied."""

    base: str
    steps: tuple[Step, ...]
    #: Why the fixed code may have reached that run after all.
    leak: str = ""


class Figure(NamedTuple):
    label: str
    #: As it was printed.
    value: str
    unit: str = ""


class Signature(NamedTuple):
    """Both in hexadecimal. The key only says whom to ask: it earns no trust."""

    signer: str
    signature: str


class Receipt(NamedTuple):
    #: The fingerprint of the content when the command started.
    tree: str
    command: str
    #: Where it ran, from the top of the tree.
    folder: str = ""
    #: None where a reporter did not know it.
    status: int | None = None
    #: observed, isolated, or reported by someone else.
    how: str = "observed"
    #: Milliseconds since 1970 at its end, and how many it took. They order receipts and decide nothing else.
    at: int = 0
    took: int = 0
    head: str = ""
    steps: tuple[Step, ...] = ()
    #: Files that were written during the run, or hold edits that the fingerprint cannot show.
    disturbed: tuple[str, ...] = ()
    proof: Proof | None = None
    figures: tuple[Figure, ...] = ()
    signatures: tuple[Signature, ...] = ()
    #: Its entry in the ledger of the clone that made it.
    id: str = ""
    #: Whether the values that it does not need were taken out. Earlier versions kept them.
    withheld: bool = False

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = _plain(self)
        return plain

    @classmethod
    def from_json(cls, data: Any) -> Receipt:
        """Raises ValueError unless every field has its type, since a receipt may come from anyone."""
        receipt: Receipt = _typed(data, "Receipt")
        return receipt


_RECORDS: dict[str, Any] = {record.__name__: record for record in (Counts, Step, Proof, Figure, Signature, Receipt)}


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _plain(inner) for name, inner in value._asdict().items()}
    return [_plain(inner) for inner in value] if isinstance(value, tuple) else value


def _typed(value: Any, wanted: str) -> Any:
    if wanted.endswith(" | None"):
        return None if value is None else _typed(value, wanted.removesuffix(" | None"))
    if wanted.startswith("tuple[") and isinstance(value, list):
        return tuple(_typed(inner, wanted[len("tuple[") : -len(", ...]")]) for inner in value)
    if (record := _RECORDS.get(wanted)) and isinstance(value, dict):
        types = {name: written.__forward_arg__ for name, written in record.__annotations__.items()}
        if all(name in value or name in record._field_defaults for name in types):
            return record(**{name: _typed(value[name], types[name]) for name in types if name in value})
    if wanted == "Outcome" and value in ("passed", "failed", "unproven"):
        return value
    if type(value).__name__ == wanted and not (wanted == "int" and not 0 <= value < 1 << 45):
        return value
    raise ValueError(f"a field is no {wanted}")
