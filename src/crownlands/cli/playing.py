"""`crownlands play`. It is safe beside a server."""

import logging
import os
import sys
from contextlib import ExitStack

import typer

from crownlands import catalog
from crownlands.cli.output import INTERRUPTED, refusing
from crownlands.cli.scenario_table import scenario_table
from crownlands.cli.scenarios import read_scenario, shipped_name
from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import listed
from crownlands.core.records.annotations import OPENING
from crownlands.storage import database
from crownlands.storage.errors import NoSuchTable, StoreError
from crownlands.tables.access.grants import TERMINAL
from crownlands.tables.serialising import stored_setup
from crownlands.tables.service import TableService, connected_service
from crownlands.tables.table import Table
from crownlands.terminal import local_roles, scenario_lines, starting
from crownlands.terminal.game_ui import ui_of
from crownlands.terminal.io.keyboard import Keyboard
from crownlands.terminal.io.prompter import Back, Prompter, Quit
from crownlands.terminal.io.screen import TextScreen
from crownlands.terminal.session import Session
from crownlands.terminal.starting import PlayOptions


def play(
    game: str | None,
    table: str | None,
    asked: PlayOptions,
    db: str | None,
    plain: bool,
    scenario: str | None = None,
) -> None:
    screen = TextScreen(plain=plain)
    prompter, id, code = Prompter(screen, Keyboard(screen)), None, 0
    logging.getLogger("crownlands").addHandler(_Complaints(prompter))
    with refusing(InvalidRecord, StoreError, NoSuchTable), ExitStack() as stack:
        try:
            own_bots = all(":" in name for name in starting.split(asked.bots))
            as_it_is = own_bots and asked._replace(bots="") == PlayOptions() and not scenario
            if table is not None and not as_it_is:
                raise InvalidRecord("A saved table keeps its seats, rules and map.")
            chosen = None if game is None else catalog.game(game.lower())
            prepared = scenario and scenario_table(read_scenario(scenario), chosen, asked)
            address = db or database.default_url()
            if table is not None:
                database.must_exist(address)
            service = stack.enter_context(connected_service(address))
            if scenario and asked == PlayOptions() and (name := shipped_name(scenario)):
                # Only a scenario that is played as it was written counts as done.
                id, rules = service.start_scenario(name, TERMINAL).id, ""
            elif prepared:
                record, bots, rules = prepared
                id = service.import_record(record, bots, TERMINAL, any_size=True).id
            else:
                id, rules = _table(prompter, service, chosen, table, asked)
            _welcome(screen, service.open(id), rules)
            local_roles.take_host_roles(prompter, service.store, service.open(id))
            Session(service, id, prompter).play()
        except (Quit, Back):
            pass
        except (EOFError, KeyboardInterrupt) as error:
            code = INTERRUPTED if isinstance(error, KeyboardInterrupt) else 0
            screen.muted = False
            screen.write("\n")
        except BrokenPipeError:
            # Python would try the pipe again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if id is not None:
            _farewell(screen, service.open(id), db)
    raise typer.Exit(code)


class _Complaints(logging.Handler):
    """Prints the log with control characters made visible, as it may quote a bot's text."""

    def __init__(self, prompter: Prompter) -> None:
        super().__init__()
        self._screen = prompter.screen

    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).splitlines():
            print(self._screen.visible(line), file=sys.stderr)


def _table(
    prompter: Prompter,
    service: TableService,
    game: Game | None,
    table: str | None,
    asked: PlayOptions,
) -> tuple[str, str]:
    """Find or make the table to play at. Gives its id, and what to say of its rules."""
    if table is None:
        chosen = game or starting.pick(prompter, service.store)
    else:
        chosen = starting.find(service.store, table, game.name if game else None)
    if isinstance(chosen, str):
        # Opening a table wakes its bots, so they are admitted first.
        starting.admit(
            stored_setup(service.store.tables.get(chosen)).game, starting.split(asked.bots)
        )
        return chosen, ""
    id = service.create(starting.order_for(chosen, asked), TERMINAL).id
    return id, starting.rules_in_words(chosen, asked)


def _welcome(screen: TextScreen, table: Table, rules: str) -> None:
    setup, options = table.setup, table.options
    kinds = {
        **dict.fromkeys(options.gm_runs, " (the game master’s)"),
        **dict.fromkeys([*options.guests, *options.free], " (online)"),
        **{seat: f" (computer, {level})" for seat, level in options.bots.items()},
    }
    screen.heading(setup.game.title + (f": {setup.scenario.title}" if setup.scenario else ""))
    scenario_lines.tell_story(screen, table.state.annotations.get(OPENING, ""))
    names = (options.title_of(seat) + kinds.get(seat, "") for seat in setup.seats)
    screen.say(listed(names), ".")
    if not setup.scenario and (aim := ui_of(setup.game).aim):
        screen.say(aim)
    if rules:
        screen.say(rules)
    own = setup.game.scenario_bots
    for level in sorted({*options.bots.values()} - {*catalog.bots(setup.game), *own}):
        screen.say(f"The normal bot plays for {level}, unless you give --bots {level}.")
    screen.say(("Type ? at any question for help. Every answer is saved as you give it.", "dim"))
    screen.gap()


def _farewell(screen: TextScreen, table: Table, db: str | None) -> None:
    """Say how to go on. The database's address is left out, as it may hold a password."""
    same = ", with the same --db" * (db is not None)
    screen.gap()
    if table.state.match.over:
        screen.say(f"To replay table {table.id} in the browser, run crownlands{same}.")
        return
    screen.say(f"The game is saved. To go on{same}:")
    screen.say(f"crownlands play --table {table.id}", indent=2)
    screen.say("Or run crownlands, and find it on Home in the browser.")
