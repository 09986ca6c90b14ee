"""Ed25519 signatures on receipts, and whose count."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from truth_git.errors import TruthError
from truth_git.receipts.envelope import signed_bytes
from truth_git.receipts.keys import key_file
from truth_git.receipts.receipt import Receipt, Signature

_PUBLIC_KEY = r"(?m)^(?!#)[^\n]*?(ssh-ed25519 \S+)|(-----BEGIN PUBLIC KEY-----[^-]*-----END PUBLIC KEY-----)"
_WHOLE_PATH = "a path must be absolute or start with ~"


def signed(receipt: Receipt, key_path: str) -> Receipt:
    key = _private_key(key_path)
    signature = Signature(key.public_key().public_bytes_raw().hex(), key.sign(signed_bytes(receipt)).hex())
    return receipt._replace(signatures=(signature,))


def _private_key(path: str) -> Ed25519PrivateKey:
    text = key_file(path).encode()
    if not text:
        raise TruthError(f"the signing key {path} cannot be read; {_WHOLE_PATH}")
    load = serialization.load_ssh_private_key if b"OPENSSH" in text else serialization.load_pem_private_key
    try:
        key = load(text, None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise TruthError(f"{path} is not an Ed25519 private key without a passphrase")
    return key


def trusted_signers(keys: Sequence[str]) -> frozenset[str]:
    """Each is a public key, or the path of a file of them."""
    return frozenset(signer for key in keys for signer in _signers_in(key))


def _signers_in(setting: str) -> Iterator[str]:
    written = re.findall(_PUBLIC_KEY, setting) or re.findall(_PUBLIC_KEY, key_file(setting))
    for ssh, pem in written or [("", "")]:
        try:
            key = (
                serialization.load_ssh_public_key(ssh.encode())
                if ssh
                else serialization.load_pem_public_key(pem.encode())
            )
        except (ValueError, UnsupportedAlgorithm):
            key = None
        if not isinstance(key, Ed25519PublicKey):
            raise TruthError(f"the trusted key {setting[:40]} is no Ed25519 public key or file of them; {_WHOLE_PATH}")
        yield key.public_bytes_raw().hex()


def fault_in(receipt: Receipt, trusted: frozenset[str] | None) -> str:
    """Why it does not count. With no trusted keys, only a signature that does not fit is held against it."""
    message = signed_bytes(receipt)
    for each in receipt.signatures:
        try:
            Ed25519PublicKey.from_public_bytes(bytes.fromhex(each.signer)).verify(
                bytes.fromhex(each.signature), message
            )
        except (InvalidSignature, ValueError):
            return "its signature does not fit it"
    if trusted is None or any(each.signer in trusted for each in receipt.signatures):
        return ""
    return "it is signed by a key that is not trusted" if receipt.signatures else "it is not signed by a trusted key"
