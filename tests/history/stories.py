"""A small history whose verdicts are beyond doubt."""

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from truth_git.git.repo import Repo
from truth_git.git.walk import walk
from truth_git.history.review import review
from truth_git.settings import Settings

TRUE = "Add refund.py"
FALSE = "Delete refund.py"
FILES = {"refund.py": "def refund():\n    return 1\n"}


def start(repo):
    return repo.commit("Start", {"app.py": "x = 1\n"})


def sign_with_new_key(repo, path):
    """Returns the public key."""
    key = Ed25519PrivateKey.generate()
    path.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    repo.git("config", "truth.signing-key", str(path))
    return key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode()


def verdicts(report, source="message"):
    return [result["verdict"] for result in report["results"] if result["source"] == source]


def reviewed(repo, settings=None, **options):
    """The reports that `log` gives, without starting a process."""
    with Repo.discover(repo.path) as opened:
        reviews = review(opened, walk(opened, ["HEAD"]), settings or Settings(), pytest.fail, **options)
        return [each.report for each in reviews]
