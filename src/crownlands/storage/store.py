"""The store: everything that the layers above ask of the database about saved games."""

from crownlands.storage.database import Database
from crownlands.storage.queries.addresses import AddressQueries
from crownlands.storage.queries.answers import AnswerQueries
from crownlands.storage.queries.devices import DeviceQueries
from crownlands.storage.queries.entries import EntryQueries
from crownlands.storage.queries.looks import LookQueries
from crownlands.storage.queries.messages import MessageQueries
from crownlands.storage.queries.outbox import OutboxQueries
from crownlands.storage.queries.progress import ProgressQueries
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
        self.devices = DeviceQueries(self)
        self.looks = LookQueries(self)
        self.answers = AnswerQueries(self)
        self.messages = MessageQueries(self)
        self.progress = ProgressQueries(self)
        self.addresses = AddressQueries(self)
        self.outbox = OutboxQueries(self)
        self.writer = Writer(self)

    def close(self) -> None:
        self.writer.close()
        super().close()
