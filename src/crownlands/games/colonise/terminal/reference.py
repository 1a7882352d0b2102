"""The rules in brief, with the table's own numbers."""

from crownlands.core.prose import counted, title
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.colonise.terminal.board import field_of
from crownlands.terminal.game_ui import RoleContext


def show(context: RoleContext) -> None:
    book, screen = Reference(field_of(context).rules), context.screen
    screen.heading("On the map")
    screen.say(book.aim(), indent=2)
    for heading, lesson in book.lessons().items():
        screen.say((f"{heading}. ", "bold"), str(lesson), indent=2)
    screen.gap()
    works = [
        [title(kind), book.stock(each.cost), counted(each.turns, "turn"), book.blueprint(kind)]
        for kind, each in book.rules.buildings.items()
    ]
    screen.table(("Building", "costs", "takes", ""), works)
    screen.gap()
    recruits = [
        [title(kind), book.stock(each.cost), book.unit(kind)]
        for kind, each in book.rules.units.items()
    ]
    screen.table(("Unit", "costs", ""), recruits)
    screen.gap()
    rolls = [
        [faces, "; ".join(f"{title(n)}: {book.problem(n)}" for n in names) or "All is quiet"]
        for faces, names in book.faces()
    ]
    screen.table(("Roll", ""), rolls)
