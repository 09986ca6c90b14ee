"""The chain of entries, and the triggers that keep it append-only."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_GUARDS = {
    "entries_stay": "DELETE ON entries",
    "entries_are_fixed": "UPDATE OF seq, at, kind, subject, digest, prev, hash ON entries",
    "payloads_are_only_erased": "UPDATE OF payload, salt ON entries"
    " WHEN NEW.payload IS NOT NULL OR NEW.salt IS NOT NULL",
}


def upgrade() -> None:
    op.create_table(
        "entries",
        sa.Column("seq", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("at", "kind", "subject")),
        *(sa.Column(name, sa.Text) for name in ("payload", "salt")),
        sa.Column("digest", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False, unique=True) for name in ("prev", "hash")),
        sqlite_autoincrement=True,
    )
    op.create_index("entries_by_kind", "entries", ["kind"])
    op.create_index("entries_by_subject", "entries", ["kind", "subject"])
    for name, event in _GUARDS.items():
        op.execute(f"CREATE TRIGGER {name} BEFORE {event} BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END")
