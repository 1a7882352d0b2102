"""The Workshop's designs and playtests."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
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
