"""Guests, turn timers, table talk and presence."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", sa.Column("due", sa.Float))
    op.create_index("ix_tables_due", "tables", ["due"])
    for name in ("invited", "once"):
        op.add_column(
            "tokens", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.add_column("tokens", sa.Column("visitor", sa.String(64)))
    op.add_column("tokens", sa.Column("seq", sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_tokens_visitor", "tokens", ["visitor"])
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "messages",
        sa.Column("table_id", sa.String(32), owner, primary_key=True),
        sa.Column("request", sa.String(64), primary_key=True),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("role", sa.Text, primary_key=True),
        sa.Column("worker", sa.String(32), primary_key=True, index=True),
        sa.Column("until", sa.Float, nullable=False),
    )
