"""What an alert says. Everything in it is what a spectator could know."""

from typing import Protocol
from urllib.parse import urlsplit

from crownlands.alerts.messages import Message, confirmation
from crownlands.core.prose import counted, listed
from crownlands.core.support.loopback import is_loopback
from crownlands.storage.queries.addresses import AddressRow
from crownlands.storage.queries.outbox import AlertRow
from crownlands.tables.access.grants import Access
from crownlands.tables.alerts.waits import REWIND, Wait, chapter_now
from crownlands.tables.log import notes
from crownlands.tables.state import TableState
from crownlands.tables.table import Table


class Headlines(Protocol):
    """Gives the news of a table's month or round, by its heading, as a spectator may know it."""

    def __call__(self, table: Table, chapter: str, *, last: bool) -> str:
        """The `last` one also says how the game ended."""


def of_wait(row: AlertRow, state: TableState, access: Access, wait: Wait, now: float) -> Message:
    game, options = state.match.setup.game.title, state.history.options
    others = [p for p in state.places if options.is_held(p) and p not in access.places]
    # The player is named too, as friends may have all their alerts sent to one channel.
    own, company = (listed(map(options.title_of, each)) for each in (access.places, others))
    episode = f"Episode {options.episode}" if options.episode > 1 else ""
    where = episode, chapter_now(state), f"You play as {own}, with {company}."
    lines = [". ".join(filter(None, where))]
    title = f"Your turn in {game}"
    if wait.subject == REWIND and row.kind == "turn":
        title = f"You are asked to go back in {game}"
    elif wait.deadline is not None:
        left = _roughly(wait.deadline - now)
        if row.kind == "deadline":
            title = f"{left} left for your turn in {game}"
        if options.schedule:
            # The time left is said too, as the reader may live far from the table's time zone.
            ends = notes.when(wait.deadline, options.schedule.zone)
            lines.append(f"You have {left}, until {ends}.")
        elif row.kind == "turn":
            lines.append(f"You have {left}.")
    return Message(title, "\n".join(lines))


def of_headline(row: AlertRow, state: TableState) -> Message:
    return Message(", ".join(filter(None, (state.match.setup.game.title, row.chapter))), row.text)


def of_test(address: AddressRow) -> Message:
    if address.code:
        return confirmation(address.code)
    what = "Your group’s headlines" if address.table_id else "Alerts of your turns"
    return Message("A test from Crownlands", f"It works. {what} will come here.")


def is_local(site: str) -> bool:
    return is_loopback(urlsplit(site).hostname or "")


def linked(message: Message, site: str, table: str | None) -> Message:
    """The message with its table's link, which holds no token: a cookie opens the seat."""
    caveat = "\nThe link works only on the computer that runs Crownlands." * is_local(site)
    return Message(
        message.title, message.body + caveat, f"{site}/tables/{table}" if table else site
    )


def _roughly(seconds: float) -> str:
    """To the nearest unit, so that a day that has just begun is not called 23 hours."""
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 1.9 * length:
            return counted(round(seconds / length), unit)
    return counted(max(0, round(seconds)), "second")
