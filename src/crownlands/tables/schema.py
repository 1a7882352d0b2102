"""The database as it is today. A change here needs a migration."""

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()


def _table_id(*, primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("tables.id", ondelete="CASCADE")
    return Column(
        "table_id",
        String(32),
        owner,
        primary_key=primary_key,
        nullable=False,
        index=not primary_key,
    )


tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("setup", Text, nullable=False),  # a record without moves
    Column("options", Text, nullable=False),
    Column("secret", LargeBinary, nullable=False),
    Column("keeper", String(64), index=True),
    Column("campaign", String(32), index=True),  # the id of its first episode
)

entries = Table(
    "entries",
    metadata,
    _table_id(),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("entry", Text, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),  # JSON, compressed by zlib
    Column("at", Float, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("digest", String(64), primary_key=True),
    _table_id(primary_key=False),
    Column("role", Text, nullable=False),
    Column("host", Boolean, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    _table_id(),
    Column("request", String(64), primary_key=True),
    Column("answer", Text, nullable=False),
)

owners = Table("owners", metadata, Column("visitor", String(64), primary_key=True))
