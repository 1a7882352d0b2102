"""Adds each browser's best results in the scenarios, alerts, and linked devices."""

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
    _add_alerts()
    _add_devices()


def _table_id(*, primary_key: bool = False) -> sa.Column[str]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column(
        "table_id", sa.String(32), owner, primary_key=primary_key, index=not primary_key
    )


def _add_alerts() -> None:
    op.create_table(
        "alert_addresses",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("visitor", sa.String(64), nullable=False, index=True),
        _table_id(),
        sa.Column("service", sa.String(16), nullable=False),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("code", sa.String(16)),
        sa.Column("posted", sa.Integer, nullable=False),
        sa.Column("sent", sa.Float),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("fault", sa.Text, nullable=False),
        sa.Column("stopped", sa.Boolean, nullable=False),
    )
    op.create_table(
        "alert_mutes",
        _table_id(primary_key=True),
        sa.Column("visitor", sa.String(64), primary_key=True),
    )
    address = sa.ForeignKey("alert_addresses.id", ondelete="CASCADE")
    op.create_table(
        "alert_outbox",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("address_id", sa.String(32), address, nullable=False, index=True),
        _table_id(),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("due", sa.Float, index=True),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("chapter", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("held", sa.Boolean, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("tried", sa.Float),
    )
    op.create_table(
        "alert_cursors",
        _table_id(primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    op.create_table(
        "alert_pauses",
        sa.Column("key", sa.String(64), primary_key=True),
        sa.Column("until", sa.Float, nullable=False),
    )


def _add_devices() -> None:
    op.create_table(
        "devices",
        sa.Column("cookie", sa.String(64), primary_key=True),
        sa.Column("visitor", sa.String(64), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("link", sa.String(64), unique=True),
        sa.Column("salt", sa.String(32)),
        sa.Column("brought", sa.Text, nullable=False),
    )
    op.create_table(
        "looks",
        _table_id(primary_key=True),
        sa.Column("visitor", sa.String(64), primary_key=True, index=True),
        sa.Column("seq", sa.Integer, nullable=False),
    )
