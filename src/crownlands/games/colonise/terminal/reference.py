"""The rules in brief, with the table's own numbers."""

from collections.abc import Iterator

from crownlands.core.prose import counted, title
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.colonise.terminal.board import field_of
from crownlands.terminal.game_ui import RoleContext

_Table = tuple[tuple[str, ...], list[list[str]]]
"""Its headers and its rows."""


def show(context: RoleContext, period: str = "round") -> None:
    """`period` is what the game calls a round."""
    book, screen = Reference.at(field_of(context)), context.screen
    screen.heading("On the map")
    screen.say(book.aim(period), indent=2)
    for heading, lesson in (book.lessons() | book.further_lessons()).items():
        screen.say((f"{heading}. ", "bold"), str(lesson), indent=2)
    if book.victories:
        screen.say(("Win. ", "bold"), book.claims(), indent=2)
    for headers, rows in _tables(book):
        if rows:
            screen.gap()
            screen.table(headers, rows)


def _tables(book: Reference) -> Iterator[_Table]:
    rules = book.rules
    works = [
        [title(kind), book.stock(each.cost), counted(each.turns, "turn"), book.blueprint(kind)]
        for kind, each in rules.buildings.items()
    ]
    yield ("Building", "costs", "takes", ""), works
    recruits = [
        [title(kind), book.stock(each.cost), book.unit(kind)] for kind, each in rules.units.items()
    ]
    yield ("Unit", "costs", ""), recruits
    rolls = [
        [faces, "; ".join(f"{title(n)}: {book.problem(n)}" for n in names) or "All is quiet"]
        for faces, names in book.faces()
    ]
    yield ("Roll", ""), rolls
    about = {
        "Victory": {n: [rules.victory[n].text, told] for n, told in book.victories.items()},
        "Faction": {n: [rules.factions[n].text, *told] for n, told in book.factions.items()},
        "Bonus": {name: [told] for name, told in book.other_bonuses.items()},
        "Terrain": book.terrains,
    }
    for heading, entries in about.items():
        told = {name: " ".join(filter(None, texts)) for name, texts in entries.items()}
        yield (heading, ""), [[title(n), text or "Nothing of its own."] for n, text in told.items()]
