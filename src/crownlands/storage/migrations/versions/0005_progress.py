"""Adds each browser's best results in the scenarios."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "progress",
        sa.Column("visitor", sa.String(64), primary_key=True),
        sa.Column("scenario", sa.String(64), primary_key=True),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("stars", sa.Integer),
        sa.Column("round", sa.Integer),
        sa.Column("at", sa.Float, nullable=False, index=True),
    )
