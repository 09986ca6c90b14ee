"""SHA-256, without the wait for OpenSSL where only a few short texts are hashed."""

import sys

# Python's own is slower than hashlib's, but loads in a twentieth of the time. Some builds leave it out.
_BUILT_IN = "_sha2" if sys.version_info >= (3, 12) else "_sha256"


def sha256_hex(data: bytes) -> str:
    try:
        library = sys.modules.get("hashlib") or __import__(_BUILT_IN)
    except ImportError:
        library = __import__("hashlib")
    return str(library.sha256(data).hexdigest())
