"""An edict on the table: revealing, pressing and challenging it, with the odds."""

from functools import partial

from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import pools
from crownlands.games.nanoregent.engine.entries import Result
from crownlands.games.nanoregent.presentation.words import percent
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem
from crownlands.terminal.io.menu import MenuItem

Question = tuple[str, list[MoveItem], str]
"""What to ask, the menu's entries, and the label of the usual one."""


def reveal(ui: Dialogue) -> Question:
    hand = ui.context.view["edicts"][ui.seat]
    entries: list[MoveItem] = [
        MenuItem(
            partial(ui.context.move, "reveal", edict=n), each["title"], ui.book.aim(each, ui.voice)
        )
        for n, each in enumerate(hand)
    ]
    return f"{ui.addressed}, reveal which Edict?", entries, entries[0].label


def show_forecast(ui: Dialogue, *results: Result) -> None:
    """Say what the edict on the table would do."""
    forecast = ui.book.forecast.on_table(ui.state)
    losses = forecast.losses(ui.voice, *results)
    told = [f"If it succeeds: {forecast.effect(ui.voice)}.", *losses, forecast.consolation]
    ui.screen.say(" ".join(told).rstrip())


def press(ui: Dialogue) -> Question:
    forecast = ui.book.forecast.on_table(ui.state)
    failing, withdrawing = forecast.burns("failure"), forecast.burns("withdrawn")
    show_forecast(ui, "success", "failure", "withdrawn")
    risk = f"your chance is {percent(forecast.chances)}; failing burns {ui.points(failing)}"
    entries: list[MoveItem] = [
        MenuItem(partial(ui.context.move, "press"), "Press on", risk),
        MenuItem(
            partial(ui.context.move, "withdraw"), "Withdraw", f"burns {ui.points(withdrawing)}"
        ),
    ]
    sides = f"{forecast.edict.title} has {forecast.strength} against {forecast.defence}"
    usual = "Withdraw" if forecast.better_withdrawn else "Press on"
    return f"{ui.addressed}, {sides}. Press on?", entries, usual


def challenge(ui: Dialogue) -> Json:
    context = ui.context
    uses = [
        MenuItem((user, pool), pools.label(pool), f"used by {ui.voice.who(user)}")
        for user in context.options(do="object")
        if user in ui.challengeable()
        for pool in context.options(do="object", against=user)
    ]
    user, pool = ui.prompter.choose("Which Aspect does not fit the story?", uses)
    return context.move("object", against=user, aspect=pool)


def before_roll(ui: Dialogue) -> None:
    """Say what the dice are about to decide."""
    if ui.state.current is None:
        return
    forecast = ui.book.forecast.on_table(ui.state)
    against = "unopposed" if forecast.defence is None else f"against {forecast.defence}"
    told = f" has {counted(forecast.strength, 'point')}, {against}"
    told += f": a chance of {percent(forecast.chances)}."
    if ui.challengeable():
        told += " Its Aspects may be challenged until the roll."
    if ui.context.match.engine.throw().dice > ui.rules.roll.dice:
        told += f" The first {ui.rules.roll.dice} dice are the declarer’s."
    ui.screen.say((forecast.edict.title, "bold"), told)
