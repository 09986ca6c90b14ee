"""Settings: a team's from truth.toml, a person's from git config."""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    mode: str = "block"
    require_receipts: bool = False
    #: A project's own commands, as pairs of a kind (test, lint, types, format, build) and a command line.
    commands: tuple[tuple[str, str], ...] = ()
    #: Path of the private key that signs receipts. From git config only.
    signing_key: str | None = None
    #: Public keys whose receipts count. From git config or the environment only.
    trusted_keys: tuple[str, ...] = ()
