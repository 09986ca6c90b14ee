"""Copies of many clones' entries."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    required = ("prev", "at", "kind", "subject", "digest", "project", "counts")
    op.create_table(
        "truth_entries",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("seq", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in required),
        *(sa.Column(name, sa.Text) for name in ("payload", "salt")),
    )
    op.create_index("truth_entries_by_time", "truth_entries", ["at"])
