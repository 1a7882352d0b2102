"""What is done at any table besides moving: holds, prepared moves, prose and names."""

from collections.abc import Callable
from functools import partial

from crownlands.core.errors import InvalidRecord
from crownlands.core.records import annotations
from crownlands.core.shapes import Json
from crownlands.tables.flow import annotating, game_master, holds
from crownlands.terminal.game_ui import RoleContext, TableAction
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import MenuItem

ActionItem = MenuItem[Callable[[], TableAction]]


def hold_entries(context: RoleContext) -> list[ActionItem]:
    """An entry for each point at which play can be held: to hold it, or to release it."""

    def entry(point: str, words: str) -> ActionItem:
        held, bare = point in context.holds, words.removeprefix("the ")
        verb, plan = ("Release", game_master.release) if held else ("Hold", game_master.hold)
        action = partial(TableAction, partial(plan, point=point))
        return MenuItem(action, f"{verb} {words}", also=[f"{verb} {point}", f"{verb} {bare}"])

    return [entry(point, each.words) for point, each in holds.points_of(context.setup.game).items()]


def show_held(context: RoleContext) -> None:
    if context.held:
        words = holds.points_of(context.setup.game)[context.held].words
        context.screen.say(f"You are holding {words}, and the table waits for you.")


def prepare(move: Json, id: str | None) -> TableAction:
    """Keep a move in private for later, or with an `id`, rewrite one."""
    plan = partial(game_master.prepare, move=move, id=id)
    return TableAction(plan, "The game master’s notes are saved.")


def play_prepared(id: str, move: Json) -> TableAction:
    return TableAction(partial(game_master.play_prepared, id=id, move=move))


def drop(id: str) -> TableAction:
    return TableAction(partial(game_master.drop, id=id))


def prose_entries(context: RoleContext) -> list[ActionItem]:
    return [
        MenuItem(partial(write_prose, context, key), f"Write the {key}", also=[key])
        for key in (annotations.OPENING, annotations.EPILOGUE)
    ]


def write_prose(context: RoleContext, key: str) -> TableAction:
    """Ask for an opening or an epilogue, a paragraph to a line."""
    written = list[str]()
    if standing := context.annotations.get(key):
        context.screen.paragraphs(standing)
        context.prompter.confirm_or_cancel("Replace it?")
    question = f"Type the {key}, a paragraph to a line. An empty line ends it."

    def check(line: str) -> None:
        _check(context, key, "\n\n".join([*written, line]))

    while line := context.prompter.text(question, "", check):
        written.append(line)
        question = f"Paragraph {len(written) + 1}?"
    if standing and not written:
        context.prompter.confirm_or_cancel(f"Remove the {key}?")
    plan = partial(annotating.annotate, texts={key: "\n\n".join(written)})
    return TableAction(plan, f"The {key} is saved." if written else f"There is no {key}.")


def write_name(context: RoleContext, key: str, usual: str) -> TableAction:
    """Ask for the name that an annotation holds."""
    name = context.prompter.text("Its new name?", usual, partial(_check, context, key))
    return TableAction(partial(annotating.annotate, texts={key: name}), f"{usual} is now {name}.")


def _check(context: RoleContext, key: str, text: str) -> None:
    try:
        annotations.check_annotations({key: annotations.tidied(key, text)}, context.setup.seats)
    except InvalidRecord as error:
        raise Mistyped(str(error)) from None
