"""Founding a realm: its Province, and its faction if the rules have any."""

from crownlands.core.prose import listed, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.presentation.reference import Reference
from crownlands.games.colonise.terminal import board
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io.menu import MenuItem


def found(context: RoleContext) -> Json:
    state, sites = board.field_of(context), context.options(do="found")
    book, neighbours = Reference(state.rules), state.board.neighbours
    unseen = book.uses.terrain and not board.drawable(context)

    def note(name: str) -> str:
        terrain = [title(state.provinces[name].terrain)] * unseen
        return ", ".join(terrain + [f"borders {listed(neighbours[name])}"] * context.screen.plain)

    question = f"{context.role}, where will you found your realm?"
    question += " Type rules to see what each terrain gives." * book.uses.terrain
    roomiest = max(sites, key=lambda name: len(neighbours[name]))
    options = [MenuItem(name, name, note(name)) for name in sites]
    move = context.move("found", province=context.prompter.choose(question, options, roomiest))
    return move | {"faction": _faction(context, book, move)} if book.factions else move


def _faction(context: RoleContext, book: Reference, move: Json) -> str:
    options = [
        MenuItem(
            name,
            title(name),
            " ".join(told) or book.rules.factions[name].text or "Nothing of its own.",
            why_not=context.refusal(move | {"faction": name}),
        )
        for name, told in book.factions.items()
    ]
    first = next(option.value for option in options if option.why_not is None)
    return context.prompter.choose("Which faction will you lead?", options, first)
