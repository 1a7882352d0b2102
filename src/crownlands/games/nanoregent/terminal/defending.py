"""Answering the edict on the table: allowing it, opposing it, calling pledges, taking a gift."""

from functools import partial

from crownlands.core.prose import counted, listed
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, settling
from crownlands.games.nanoregent.engine.entries import Defence
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.defence import DefenceOption, Defences, is_gift
from crownlands.games.nanoregent.presentation.words import percent
from crownlands.games.nanoregent.terminal.allocation import ask_burn, ask_points
from crownlands.games.nanoregent.terminal.contests import Question, show_forecast
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.game_ui import MoveItem
from crownlands.terminal.io.menu import MenuItem

_CLOSED = "You have too few points free."


def defend(ui: Dialogue) -> Question:
    context, current = ui.context, settling.on_table(ui.state)
    allocation = Allocation(ui.state, ui.seat, contesting.spare(ui.state, ui.seat), {})
    defences = Defences(allocation)
    enough, allow = defences.enough(), partial(context.move, "allow")
    choose = partial(_own_defence, ui, allocation, enough.points if enough else {})
    closed = None if "oppose" in context.options() else _CLOSED
    chance = f"its chance is {percent(defences.odds())}"
    show_forecast(ui)
    if is_gift(ui.state):
        gift: list[MoveItem] = [
            MenuItem(allow, "Accept", f"it costs you nothing, and {chance}", ["allow", "yes"]),
            MenuItem(choose, "Refuse", "oppose it, as you would an attack", ["oppose"], closed),
        ]
        question = f"{ui.addressed}, {ui.voice.who(current.by)} sent you a gift. Accept it?"
        return question, gift, "Accept"
    offered, best = {"Oppose": enough}, defences.recommended(enough)
    if defences.friends:
        _show_pledges(ui, defences)
        best, own = defences.recommended_with_aid(()), defences.all_stats(defences.friends)
        offered["Call for aid"] = defences.with_aid({})
        if both := best if best and best.aid and best.points else own:
            offered["Fight together"] = both
    entries: list[MoveItem] = [MenuItem(allow, "Allow", chance)]
    entries += [_entry(ui, defences, label, option) for label, option in offered.items()]
    note = "oppose it with more or fewer, or with rivals’ Aspects"
    entries.insert(2, MenuItem(choose, "Choose points", note, why_not=closed))
    usual = "Allow"
    if best:
        usual = "Oppose" if not best.aid else "Fight together" if best.points else "Call for aid"
    attack = counted(defences.attack, "point")
    return f"{ui.addressed}, {current.edict.title} has {attack}. Oppose it?", entries, usual


def _entry(ui: Dialogue, defences: Defences, label: str, option: DefenceOption | None) -> MoveItem:
    if option is None:
        return MenuItem(dict, label, "with your own points", why_not=_CLOSED)
    aid = listed(f"{ui.voice.whose(friend)} aid" for friend in option.aid)
    sides = ", plus ".join(filter(None, (aid, ui.points(option.points))))
    burns = f"burns {ui.points(option.burns)}" if option.burns else "burns nothing of yours"
    defence = defences.calling(option.aid, option.points)
    note = f"with {sides}: its chance is {percent(option.odds)}; "
    note += ". ".join([burns, *_losses(ui, defence)])
    return MenuItem(partial(_opposing, ui, option.points, [*option.aid]), label, note)


def _opposing(ui: Dialogue, points: Points, call: list[str]) -> Json:
    return ui.context.move("oppose", points=points, **({"call": call} if call else {}))


def _show_pledges(ui: Dialogue, defences: Defences) -> None:
    for friend, sent in defences.friends.items():
        alone, cost = defences.option(defences.calling([friend], {})), defences.cost_to(friend)
        told = f" pledged you {ui.voice.points(sent, friend)}. Calling that alone takes the Edict’s"
        told += f" chance from {percent(defences.odds())} to {percent(alone.odds)}"
        told += f", and costs them {ui.voice.points(cost, friend)}." if cost else "."
        ui.screen.say((ui.voice.subject(friend), ui.context.hue(friend)), told)


def _losses(ui: Dialogue, defence: Defence) -> list[str]:
    """The losses that this defence would add, as sentences without a full stop."""
    without, against = (
        list(ui.book.forecast.on_table(ui.state, each).losses(ui.voice)) for each in (None, defence)
    )
    return [loss.removesuffix(".") for loss in against if loss not in without]


def _own_defence(ui: Dialogue, allocation: Allocation, usual: Points) -> Json:
    defences = Defences(allocation)
    call = [
        friend
        for friend in defences.friends
        if ui.prompter.confirm(f"Call {ui.voice.whose(friend)} pledge?", default=True)
    ]
    attack, aid = defences.attack, defences.option(defences.calling(call, {})).strength
    sizes = {min(allocation.most, attack - aid + lead) for lead in (-3, -1, 0, 1, 2, 4)}
    chances = ", ".join(
        f"{counted(n, 'point')} {ui.chance(attack, n + aid)}"
        for n in sorted({max(0 if call else 1, size) for size in sizes})
    )

    def check(points: Points) -> None:
        ui.context.match.check(_opposing(ui, points, call))

    odds = [f"Its chance against {'the aid and ' * bool(call)}{chances}."]
    alone = call and not allocation.available
    points = {} if alone else ask_points(ui, allocation, odds, usual, check)
    burn = ask_burn(ui, points) if len(points) > 1 else []
    if losses := _losses(ui, defences.calling(call, points, burn)):
        ui.screen.say(f"{'. '.join(losses)}.")
        ui.prompter.confirm_or_cancel("Oppose it so?")
    return _opposing(ui, points, call) | ({"burn": burn} if burn else {})
