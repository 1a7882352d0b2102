"""An edict on the table: revealing, opposing and pressing it, with the odds."""

from functools import partial

from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, pools, settling
from crownlands.games.nanoregent.engine.entries import Defence, Result
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.defence import Defences
from crownlands.games.nanoregent.presentation.words import percent
from crownlands.games.nanoregent.terminal.allocation import ask_burn, ask_points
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
    return f"{ui.seat}, reveal which Edict?", entries, entries[0].label


def defend(ui: Dialogue) -> Question:
    context, closed = ui.context, "You have too few points free."
    allocation = Allocation(ui.state, ui.seat, contesting.spare(ui.state, ui.seat), {})
    defences = Defences(allocation)
    note, points = "with your own points", Points()
    if enough := defences.enough():
        points = enough.points
        note = f"with {ui.points(points)}: its chance is {percent(enough.odds)}; "
        note += ". ".join([f"burns {ui.points(enough.burns)}", *_losses(ui, Defence(points))])
    entries: list[MoveItem] = [
        MenuItem(
            partial(context.move, "allow"), "Allow", f"its chance is {percent(defences.odds())}"
        ),
        MenuItem(
            partial(context.move, "oppose", points=points),
            "Oppose",
            note,
            why_not=None if enough else closed,
        ),
        MenuItem(
            partial(_own_defence, ui, allocation, points),
            "Choose points",
            "oppose it with more or fewer, or with rivals’ Aspects",
            why_not=None if "oppose" in context.options() else closed,
        ),
    ]
    _show_forecast(ui)
    name, attack = settling.on_table(ui.state).edict.title, counted(defences.attack, "point")
    usual = "Oppose" if defences.recommended(enough) else "Allow"
    return f"{ui.seat}, {name} has {attack}. Oppose it?", entries, usual


def _show_forecast(ui: Dialogue, *results: Result) -> None:
    """Say what the edict on the table would do."""
    forecast = ui.book.forecast.on_table(ui.state)
    losses = forecast.losses(ui.voice, *results)
    told = [f"If it succeeds: {forecast.effect(ui.voice)}.", *losses, forecast.consolation]
    ui.screen.say(" ".join(told).rstrip())


def _losses(ui: Dialogue, defence: Defence) -> list[str]:
    """The losses that this defence would add, as sentences without a full stop."""
    without, against = (
        list(ui.book.forecast.on_table(ui.state, each).losses(ui.voice)) for each in (None, defence)
    )
    return [loss.removesuffix(".") for loss in against if loss not in without]


def _own_defence(ui: Dialogue, allocation: Allocation, usual: Points) -> Json:
    attack = Defences(allocation).attack
    sizes = sorted({max(1, min(allocation.most, attack + lead)) for lead in (-3, -1, 0, 1, 2, 4)})
    chances = ", ".join(f"{counted(n, 'point')} {ui.chance(attack, n)}" for n in sizes)

    def check(points: Points) -> None:
        ui.context.match.check(ui.context.move("oppose", points=points))

    points = ask_points(ui, allocation, [f"Its chance against {chances}."], usual, check)
    burn = ask_burn(ui, points) if len(points) > 1 else []
    if losses := _losses(ui, Defence(points, burn)):
        ui.screen.say(f"{'. '.join(losses)}.")
        ui.prompter.confirm_or_cancel("Oppose it so?")
    return ui.context.move("oppose", points=points, **({"burn": burn} if burn else {}))


def press(ui: Dialogue) -> Question:
    forecast = ui.book.forecast.on_table(ui.state)
    failing, withdrawing = forecast.burns("failure"), forecast.burns("withdrawn")
    _show_forecast(ui, "success", "failure", "withdrawn")
    risk = f"your chance is {percent(forecast.chances)}; failing burns {ui.points(failing)}"
    entries: list[MoveItem] = [
        MenuItem(partial(ui.context.move, "press"), "Press on", risk),
        MenuItem(
            partial(ui.context.move, "withdraw"), "Withdraw", f"burns {ui.points(withdrawing)}"
        ),
    ]
    sides = f"{forecast.edict.title} has {forecast.strength} against {forecast.defence}"
    usual = "Withdraw" if forecast.better_withdrawn else "Press on"
    return f"{ui.seat}, {sides}. Press on?", entries, usual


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
