"""The store: everything that the layers above ask of the database about saved games."""

from crownlands.storage.database import Database
from crownlands.storage.queries.answers import AnswerQueries
from crownlands.storage.queries.entries import EntryQueries
from crownlands.storage.queries.messages import MessageQueries
from crownlands.storage.queries.tables import TableQueries
from crownlands.storage.queries.tokens import TokenQueries
from crownlands.storage.writer import Writer


class Store(Database):
    """A database with its queries, grouped by what they are about. Writes return once durable."""

    def __init__(self, address: str) -> None:
        super().__init__(address)
        self.tables = TableQueries(self)
        self.entries = EntryQueries(self)
        self.tokens = TokenQueries(self)
        self.answers = AnswerQueries(self)
        self.messages = MessageQueries(self)
        self.writer = Writer(self)
        # TEMP
        self.table, self.latest = self.tables.get, self.tables.latest
        self.episodes, self.last_entries = self.tables.episodes, self.entries.last
        self.grants, self.is_owner = self.tokens.grants, self.tokens.is_owner
        self.add_owner = self.tokens.add_owner
        # END TEMP

    def close(self) -> None:
        self.writer.close()
        super().close()
