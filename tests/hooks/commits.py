"""Making real commits, and reading how the hook answered."""

from truth_git.git.repo import Repo
from truth_git.ledger.checks import hook_entry
from truth_git.ledger.store import lookup

LIE = "Delete first.py"


def rejected(done):
    return done.returncode != 0 and "commit rejected" in done.stdout + done.stderr


def rejects(sandbox, *args, **options):
    done = sandbox.run("git", *args, **options)
    assert rejected(done), done.stdout + done.stderr
    return done.stderr


def passes(sandbox, *args, **options):
    """The command succeeds, and the ledger holds a check of exactly the message, base and tree that git stored."""
    done = sandbox.run("git", *args, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    with Repo.discover(sandbox.path) as repo:
        head = repo.objects.commit("HEAD")
        base = repo.objects.commit(head.parents[0]).tree if head.parents else repo.empty_tree
        entry = hook_entry(lookup(repo, "check", subject=head.tree), base, head.message)
    assert entry, done.stderr
    assert entry.payload["text"] == head.message.rstrip()
    return done.stderr


def editor_writing(text):
    """The environment for an editor that types `text` above whatever git offers."""
    return {
        "TYPED": text,
        "GIT_EDITOR": 'f() { { printf "%s\\n" "$TYPED"; cat "$1"; } >"$1.new"; mv "$1.new" "$1"; }; f',
    }


def editor_replacing(text):
    return {"TYPED": text, "GIT_EDITOR": 'printf "%s\\n" "$TYPED" >'}
