"""Keeping receipts in the ledger, or beside it for as long as it cannot be written."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Callable, Iterator

from truth_git.errors import TruthError
from truth_git.git import stores
from truth_git.git.repo import Repo
from truth_git.receipts.receipt import Receipt
from truth_git.settings import Settings

KIND = "receipt"
_WAITING = "waiting"


def keep(repo: Repo, settings: Settings, receipt: Receipt, say: Callable[[str], None]) -> Receipt:
    """Withhold its values, sign it and store it. It comes back as it was stored, with its id."""
    from truth_git.ledger import append
    from truth_git.receipts.withholding import withheld
    from truth_git.redaction import Redactor

    receipt = withheld(repo, receipt, Redactor(repo))
    if settings.signing_key:
        from truth_git.receipts.signing import signed

        try:
            receipt = signed(receipt, settings.signing_key)
        except TruthError as error:
            say(f"the receipt is not signed: {error}")
    try:
        take_in(repo)
        return receipt._replace(id=append(repo, KIND, receipt.to_json(), subject=receipt.tree))
    except TruthError as error:
        name = os.urandom(6).hex()
        with stores.workspace(repo) as (folder, temporary):
            with open(os.path.join(temporary, name), "w") as file:
                json.dump(receipt.to_json(), file)
            os.makedirs(os.path.join(folder, _WAITING), exist_ok=True)
            os.replace(file.name, os.path.join(folder, _WAITING, name))
        say(f"{error}; the receipt waits in {folder}")
        return receipt._replace(id=name)


def take_in(repo: Repo) -> None:
    """Move the waiting receipts into the ledger, and their fingerprints into .git."""
    from truth_git.ledger import append

    for path, receipt in sorted(_waiting(repo).items(), key=lambda item: item[1].at):
        append(repo, KIND, receipt._replace(id="").to_json(), subject=receipt.tree)
        folder = os.path.dirname(os.path.dirname(path))
        with contextlib.suppress(OSError):
            os.unlink(path)
            if folder != repo.truth_dir and not os.listdir(os.path.dirname(path)):
                import shutil

                source, target = (os.path.join(each, stores.FINGERPRINTS) for each in (folder, repo.truth_dir))
                shutil.copytree(source, target, dirs_exist_ok=True)


def _waiting(repo: Repo) -> dict[str, Receipt]:
    receipts = {}
    for path in stores.files_under(repo, _WAITING):
        with contextlib.suppress(OSError, ValueError), open(path) as file:
            receipts[path] = Receipt.from_json(json.load(file))._replace(id=os.path.basename(path))
    return receipts


def waiting_mark(repo: Repo) -> str:
    """Changes with the receipts that are not in the ledger yet, for the key of a cache."""
    return " ".join(stores.files_under(repo, _WAITING))


def stored(repo: Repo, limit: int, tree: str | None = None) -> tuple[list[Receipt], str]:
    """This clone's newest receipts, newest first, and why the ledger could not be read, if so."""
    receipts = [receipt for receipt in _waiting(repo).values() if tree in (None, receipt.tree)]
    trouble = ""
    if os.path.exists(repo.truth_dir):
        from truth_git.ledger import lookup

        try:
            for entry in lookup(repo, KIND, subject=tree, limit=limit):
                with contextlib.suppress(ValueError):
                    receipts.append(Receipt.from_json(entry.payload)._replace(id=entry.id))
        except TruthError as error:
            trouble = str(error)
    return sorted(receipts, key=lambda receipt: -receipt.at)[:limit], trouble


def outlines(repo: Repo) -> tuple[list[Receipt], str]:
    """As `stored`, but every receipt, of which only the tree, the head and the time are sure to be read."""
    from truth_git.ledger.database import ledger_path, reading

    fields = "subject, json_extract(payload, '$.head'), json_extract(payload, '$.at')"
    query = f"SELECT {fields} FROM entries WHERE kind = ? AND payload IS NOT NULL"
    try:
        with reading(ledger_path(repo)) as db:
            rows, trouble = db.execute(query, [KIND]).fetchall() if db else [], ""
    except TruthError as error:
        rows, trouble = [], str(error)
    found = [Receipt(tree, "", head=head, at=at if isinstance(at, int) else 0) for tree, head, at in rows]
    return sorted([*found, *_waiting(repo).values()], key=lambda receipt: -receipt.at), trouble


def discard_waiting(repo: Repo, receipt_id: str) -> Receipt | None:
    """Remove the receipt of that id, if it is waiting."""
    for path, receipt in _waiting(repo).items():
        if receipt.id == receipt_id:
            os.unlink(path)
            return receipt
    return None


def check_signatures(repo: Repo) -> tuple[int, list[str]]:
    """How many of this clone's receipts are signed, and a line for each whose signature does not fit."""
    from truth_git.receipts.signing import fault_in

    count, misfits = 0, []
    for receipt in every_signed(repo):
        count += 1
        if fault := fault_in(receipt, None):
            misfits.append(f"receipt {receipt.id}: {fault}")
    return count, misfits


def every_signed(repo: Repo) -> Iterator[Receipt]:
    """Read a page at a time, so that a long ledger neither fills the memory nor holds up a writer."""
    from truth_git.ledger.database import CorruptLedger, ledger_path
    from truth_git.ledger.engine import rows_of
    from truth_git.ledger.schema import entries
    from truth_git.ledger.store import ID_LENGTH, payload_digest

    yield from (receipt for receipt in _waiting(repo).values() if receipt.signatures)
    # Damage is for the check of the chain to report.
    with contextlib.suppress(CorruptLedger):
        for row in rows_of(ledger_path(repo), entries.c.kind == KIND):
            if '"signatures":[{' in (row.payload or "") and payload_digest(row.salt, row.payload) == row.digest:
                with contextlib.suppress(ValueError):
                    receipt = Receipt.from_json(json.loads(row.payload))
                    if receipt.signatures:
                        yield receipt._replace(id=row.hash[:ID_LENGTH])
