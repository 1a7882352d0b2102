"""Tables that are episodes of one campaign."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("campaign", sa.String(32)))
    op.create_index("ix_tables_campaign", "tables", ["campaign"])
