"""The first schema. Released databases are stamped 0004, so the revision keeps that number."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = None


def upgrade() -> None:
    def table_id(*, primary_key: bool = True) -> sa.Column[str]:
        owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
        return sa.Column("table_id", sa.String(32), owner, primary_key=primary_key, nullable=False)

    op.create_table(
        "tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("secret", sa.LargeBinary, nullable=False),
        sa.Column("keeper", sa.String(64), index=True),
        sa.Column("campaign", sa.String(32), index=True),
        sa.Column("due", sa.Float, index=True),
    )
    op.create_table(
        "entries",
        table_id(),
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
        sa.Column("invited", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("once", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("visitor", sa.String(64), index=True),
        sa.Column("seq", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_index("ix_tokens_table_id", "tokens", ["table_id"])
    op.create_table(
        "answers",
        table_id(),
        sa.Column("request", sa.String(64), primary_key=True),
        sa.Column("answer", sa.Text, nullable=False),
    )
    op.create_table(
        "messages",
        table_id(),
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
    op.create_table("owners", sa.Column("visitor", sa.String(64), primary_key=True))
    op.create_table(
        "designs",
        sa.Column("keeper", sa.String(64), primary_key=True),
        sa.Column("game", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "playtests",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("keeper", sa.String(64), nullable=False, index=True),
        sa.Column("game", sa.String(64), nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("state", sa.String(16), nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("slot", sa.Integer, unique=True),
        sa.Column("until", sa.Float),
        sa.Column("job", sa.Text, nullable=False),
    )
    owner = sa.ForeignKey("playtests.id", ondelete="CASCADE")
    op.create_table(
        "playtest_files",
        sa.Column("playtest_id", sa.String(32), owner, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("opened", sa.String(32)),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
