"""Tables, their logs and their tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def table_id(*, primary_key: bool) -> sa.Column[str]:
        owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
        return sa.Column("table_id", sa.String(32), owner, primary_key=primary_key, nullable=False)

    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("keeper", sa.String(64), index=True),
    )
    op.create_table(
        "entries",
        table_id(primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("snapshot", sa.LargeBinary, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("digest", sa.String(64), primary_key=True),
        table_id(primary_key=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("host", sa.Boolean, nullable=False),
    )
    op.create_index("ix_tokens_table_id", "tokens", ["table_id"])
    op.create_table(
        "answers",
        table_id(primary_key=True),
        sa.Column("request", sa.String(64), primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
    )
    op.create_table("owners", sa.Column("visitor", sa.String(64), primary_key=True))
