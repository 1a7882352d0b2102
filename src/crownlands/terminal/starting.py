"""Finding or making the table that the options of `crownlands play` ask for."""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import msgspec

from crownlands import catalog, defaults, files, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import listed, title
from crownlands.core.rulesets import read_change
from crownlands.core.seats import GM
from crownlands.core.shapes import quote
from crownlands.defaults import PickedRules
from crownlands.lab.rules.cautions import cautions
from crownlands.storage.store import Store
from crownlands.tables.lifecycle.listing import ALL, TableSummary, listed_tables
from crownlands.tables.log.notes import duration
from crownlands.tables.options import SeatOrder, TableOrder
from crownlands.tables.serialising import stored_setup
from crownlands.terminal.game_ui import ui_of
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.prompter import Prompter

LATEST = "latest"
_NAMES = ("Rowan", "Halcyon", "Linden", "Gareth", "Corvin", "Maud", "Tancred", "Wren")
_LISTED = 9


class PlayOptions(NamedTuple):
    """The options for a new table, as they were typed."""

    seats: str = ""
    bots: str = ""
    players: int | None = None
    rules: str | None = None
    changes: Sequence[str] = ()
    map: str | None = None
    watcher: bool = False
    gm: bool = False


class _UnfinishedTable(NamedTuple):
    id: str
    label: str
    note: str


def order_for(game: Game, asked: PlayOptions) -> TableOrder:
    seats = _seats(game, asked)
    admit(game, (seat.bot for seat in seats if seat.bot))
    return TableOrder(
        game.name,
        seats,
        _rules(game, asked, seats).rules,
        files.fetch(asked.map, "map"),
        dice="watcher" if asked.watcher else "auto",
        assist="full",
    )


def rules_in_words(game: Game, asked: PlayOptions) -> str:
    """What was picked unasked or what an expansion is, and what is amiss with the rules."""
    seats = _seats(game, asked)
    picked = _rules(game, asked, seats)
    told = [*picked.notes]
    if asked.rules or asked.changes:
        names, chosen = [seat.name for seat in seats], files.fetch(asked.map, "map")
        board = setups.arrange(game.name, names, picked.rules, chosen).board
        told += cautions(game, picked.rules, [board])
    if asked.rules is None and picked.preset != "default":
        why = catalog.presets(game)[picked.preset]
        told.insert(0, f"Rules: {title(picked.preset)}, which suits {len(seats)} players. {why}")
    elif asked.rules and asked.rules in game.expansions:
        about = catalog.presets(game)[asked.rules]
        told.insert(0, f"Rules: {title(asked.rules)}. {about} Type rules to learn them.")
    return " ".join(told)


def admit(game: Game, bots: Iterable[str]) -> None:
    """Load any of the bots that are the user's own, and check that they play this game."""
    for name in bots:
        if ":" in name:
            catalog.admit_bot(name)
            if not catalog.is_offered(game, name):
                plays = listed(catalog.game(each).title for each in catalog.games_of(name))
                raise InvalidRecord(f"The bot {name} plays {plays}, not {game.title}.")


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _seats(game: Game, asked: PlayOptions) -> list[SeatOrder]:
    seats = []
    for given in split(asked.seats) or [_NAMES[0]]:
        name, _, player = (part.strip() for part in given.partition("="))
        seats.append(SeatOrder(name, gm=True) if player == GM else SeatOrder(name, player or None))
    levels = split(asked.bots)
    usual = ui_of(game).players if len(seats) == 1 and not levels else len(seats) + len(levels)
    room = (asked.players or usual) - len(seats)
    if room < len(levels):
        raise InvalidRecord(f"--seats and --bots name more than {asked.players} players.")
    last = levels[-1] if levels else catalog.bot_in_play(game, "normal")
    taken = {seat.name.casefold() for seat in seats}
    names = chain(_NAMES[1:], (f"Bot {number}" for number in count(1)))
    free = (name for name in names if name.casefold() not in taken)
    return seats + [SeatOrder(next(free), bot) for bot in levels + [last] * (room - len(levels))]


def _rules(game: Game, asked: PlayOptions, seats: list[SeatOrder]) -> PickedRules:
    players = defaults.players_in(msgspec.to_builtins(seats))
    return defaults.rules_for(
        game,
        players._replace(gm=players.gm or asked.gm),
        files.fetch(asked.rules, "ruleset"),
        dict(map(read_change, asked.changes)),
    )


def find(store: Store, wanted: str, game: str | None) -> str:
    """The id of the one table whose id begins so; with `latest`, of the last unfinished table."""
    wanted = wanted.strip().lower()
    if wanted == LATEST:
        if latest := next(_unfinished(store, game), None):
            return latest.id
        raise InvalidRecord("There is no unfinished table. Start one with `crownlands play GAME`.")
    found = [row for row, _, _ in store.tables.latest(None, 0, ALL) if row.id.startswith(wanted)]
    if len(found) != 1 or not wanted:
        problem = "Several tables’ ids begin with" if found else "There is no table"
        raise InvalidRecord(f"{problem} {quote(wanted)}. `crownlands tables` lists them.")
    played = stored_setup(found[0]).game
    if game not in (None, played.name):
        raise InvalidRecord(f"That table plays {played.title}.")
    return found[0].id


def pick(prompter: Prompter, store: Store) -> str | Game:
    """Ask what to play: a saved table's id, or a game to begin."""
    options: list[MenuItem[str | Game]] = [
        MenuItem(saved.id, saved.label, saved.note, [saved.id])
        for saved in islice(_unfinished(store, None), _LISTED)
    ]
    for game in map(catalog.game, catalog.game_names()):
        options.append(MenuItem(game, f"New {game.title}", "against the computer", [game.name]))
    return prompter.run(lambda: prompter.choose("What will you play?", options, options[0].value))


def _unfinished(store: Store, game: str | None) -> Iterator[_UnfinishedTable]:
    for each in listed_tables(store):
        if (
            isinstance(each, TableSummary)
            and game in (None, each.setup.game.name)
            and each.engine.awaiting
        ):
            note = f"{listed(each.setup.seats)}, {duration(max(0, time.time() - each.at))} ago"
            yield _UnfinishedTable(each.row.id, f"Resume {each.setup.game.title}", note)
