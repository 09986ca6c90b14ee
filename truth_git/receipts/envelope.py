"""A receipt as an in-toto statement in a DSSE envelope."""

from __future__ import annotations

import json
import re
from base64 import b64decode, b64encode
from typing import Any

from truth_git.receipts.receipt import Receipt, Signature

PAYLOAD_TYPE = "application/vnd.in-toto+json"
PREDICATE_TYPE = "urn:truth-git:receipt:v1"
LARGEST_ENVELOPE = 256 * 1024
_OUTSIDE = ("tree", "signatures", "id", "withheld")
# How many fields each record had when the format was fixed.
_FIRST_FIELDS = {"Receipt": 14, "Step": 13, "Proof": 3, "Counts": 4, "Figure": 3, "Signature": 2}


def statement_of(receipt: Receipt) -> bytes:
    """Always the same bytes for the same receipt, so that a signature can be stored without them."""
    predicate = {name: value for name, value in _as_signed(receipt).items() if name not in _OUTSIDE}
    statement = {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": [{"name": "tree", "digest": {"gitTree": receipt.tree}}],
        "predicateType": PREDICATE_TYPE,
        "predicate": predicate,
    }
    return json.dumps(statement, sort_keys=True, separators=(",", ":")).encode()


def _as_signed(value: Any) -> Any:
    """A field that came later is left out while it has its default, so that earlier signatures still fit."""
    if not hasattr(value, "_fields"):
        return [_as_signed(inner) for inner in value] if isinstance(value, tuple) else value
    later = value._fields[_FIRST_FIELDS.get(type(value).__name__, 0) :]
    unset = [name for name in later if getattr(value, name) == value._field_defaults.get(name)]
    return {name: _as_signed(inner) for name, inner in value._asdict().items() if name not in unset}


def signed_bytes(receipt: Receipt) -> bytes:
    """DSSE's pre-authentication encoding."""
    payload = statement_of(receipt)
    return b"DSSEv1 %d %b %d %b" % (len(PAYLOAD_TYPE), PAYLOAD_TYPE.encode(), len(payload), payload)


def sealed(receipt: Receipt) -> bytes:
    """One line of JSON."""
    signatures = [
        {"keyid": each.signer, "sig": b64encode(bytes.fromhex(each.signature)).decode()} for each in receipt.signatures
    ]
    payload = b64encode(statement_of(receipt)).decode()
    return json.dumps({"payloadType": PAYLOAD_TYPE, "payload": payload, "signatures": signatures}).encode()


def opened(line: bytes) -> Receipt:
    """Raises ValueError, saying what is wrong with it. Signatures are not checked here."""
    from hashlib import sha256

    if len(line) > LARGEST_ENVELOPE:
        raise ValueError(f"it is larger than {LARGEST_ENVELOPE >> 10} KB")
    try:
        envelope = json.loads(line)
        payload = b64decode(envelope["payload"])
        statement = json.loads(payload)
        tree = statement["subject"][0]["digest"]["gitTree"]
        receipt = Receipt.from_json({**statement["predicate"], "tree": tree})
        signatures = [Signature(str(each["keyid"]), b64decode(each["sig"]).hex()) for each in envelope["signatures"]]
        known = (envelope["payloadType"], statement["predicateType"]) == (PAYLOAD_TYPE, PREDICATE_TYPE)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ValueError("it is malformed") from error
    if not known or not re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", receipt.tree) or len(signatures) > 8:
        raise ValueError("it is malformed")
    return receipt._replace(signatures=tuple(signatures), id=sha256(payload).hexdigest()[:12])
