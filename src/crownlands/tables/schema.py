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
    false,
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
    Column("due", Float, index=True),  # when its first turn timer runs out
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
    Column("invited", Boolean, nullable=False, server_default=false()),
    Column("once", Boolean, nullable=False, server_default=false()),
    Column("visitor", String(64), index=True),  # the digest of a browser's cookie
    Column("seq", Integer, nullable=False, server_default="0"),
)

answers = Table(
    "answers",
    metadata,
    _table_id(),
    Column("request", String(64), primary_key=True),
    Column("answer", Text, nullable=False),
)

messages = Table(
    "messages",
    metadata,
    _table_id(),
    Column("request", String(64), primary_key=True),
    Column("message", Text, nullable=False),
    Column("at", Float, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("role", Text, primary_key=True),
    Column("worker", String(32), primary_key=True, index=True),
    Column("until", Float, nullable=False),
)

owners = Table("owners", metadata, Column("visitor", String(64), primary_key=True))
