"""The database's tables and columns. A change here needs a migration."""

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


def _table_id(*, primary_key: bool = True, nullable: bool = False) -> Column[str]:
    owner = ForeignKey("tables.id", ondelete="CASCADE")
    return Column(
        "table_id",
        String(32),
        owner,
        primary_key=primary_key,
        nullable=nullable,
        index=not primary_key,
    )


tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("setup", Text, nullable=False),  # a record without moves
    Column("options", Text, nullable=False),
    Column("secret", LargeBinary, nullable=False),  # from which its dice are rolled
    Column("keeper", String(64), key="creator", index=True),  # the digest of a cookie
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

devices = Table(
    "devices",
    metadata,
    Column("cookie", String(64), primary_key=True),  # its digest
    Column("visitor", String(64), nullable=False, index=True),  # the first of the linked cookies
    Column("name", Text, nullable=False),
    Column("at", Float, nullable=False),
    Column("link", String(64), unique=True),  # the digest of the token in its link
    Column("salt", String(32)),  # from which, with the cookie, that token is made
    Column("brought", Text, nullable=False),  # the keys of what it had before it was linked
)

looks = Table(
    "looks",
    metadata,
    _table_id(),
    Column("visitor", String(64), primary_key=True, index=True),
    Column("seq", Integer, nullable=False),  # the last entry that the visitor has watched
)

progress = Table(
    "progress",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("scenario", String(64), primary_key=True),
    Column("attempts", Integer, nullable=False),  # the tables of it that the browser has made
    Column("stars", Integer),  # 0 for a game that was not won, and null until one is finished
    Column("round", Integer),
    Column("at", Float, nullable=False, index=True),
)

designs = Table(
    "designs",
    metadata,
    Column("keeper", String(64), primary_key=True),
    Column("game", String(64), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("name", Text, primary_key=True),  # empty for the work in progress
    Column("size", Integer, nullable=False),
    Column("at", Float, nullable=False),
    Column("body", Text, nullable=False),
)

playtests = Table(
    "playtests",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("keeper", String(64), nullable=False, index=True),
    Column("game", String(64), nullable=False),
    Column("title", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("state", String(16), nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("at", Float, nullable=False),
    Column("slot", Integer, unique=True),  # 1 while it runs, so that no other can
    Column("until", Float),  # when its worker is taken for dead
    Column("job", Text, nullable=False),
)

playtest_files = Table(
    "playtest_files",
    metadata,
    Column(
        "playtest_id", String(32), ForeignKey("playtests.id", ondelete="CASCADE"), primary_key=True
    ),
    Column("name", Text, primary_key=True),
    Column("opened", String(32)),  # the table that shows this record
    Column("content", LargeBinary, nullable=False),  # compressed by zlib
)

alert_addresses = Table(
    "alert_addresses",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("visitor", String(64), nullable=False, index=True),
    _table_id(primary_key=False, nullable=True),  # set for a group's channel
    Column("service", String(16), nullable=False),
    Column("secret", Text, nullable=False),
    Column("site", Text, nullable=False),  # what its links begin with, short of a public URL
    Column("at", Float, nullable=False),
    Column("code", String(16)),  # until its owner has confirmed it
    Column("posted", Integer, nullable=False),  # the chapters that a channel is past
    Column("sent", Float),  # when it last took a message
    Column("failures", Integer, nullable=False),  # since then
    Column("fault", Text, nullable=False),
    Column("stopped", Boolean, nullable=False),
)

alert_mutes = Table(
    "alert_mutes", metadata, _table_id(), Column("visitor", String(64), primary_key=True)
)

alert_outbox = Table(
    "alert_outbox",
    metadata,
    Column("id", String(32), primary_key=True),
    Column(
        "address_id",
        String(32),
        ForeignKey("alert_addresses.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    _table_id(primary_key=False, nullable=True),  # null for a test
    Column("kind", String(16), nullable=False),
    Column("due", Float, index=True),  # null once it is sent or given up
    Column("subject", Text, nullable=False),
    Column("chapter", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("held", Boolean, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("tried", Float),
)

alert_cursors = Table(
    "alert_cursors",
    metadata,
    _table_id(),
    Column("seq", Integer, nullable=False),  # the last entry for which alerts are planned
    Column("version", Integer, nullable=False),  # so that only one of two planners saves
)

alert_pauses = Table(
    "alert_pauses",
    metadata,
    Column("key", String(64), primary_key=True),  # of the addresses that share a rate limit
    Column("until", Float, nullable=False),
)
