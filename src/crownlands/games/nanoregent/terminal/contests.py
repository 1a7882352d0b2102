"""An edict on the table: revealing, opposing and pressing it, with the odds."""

from functools import partial

from msgspec import UNSET

from crownlands.core.prose import counted
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, pools, settling
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.state import Defence, Points, Result
from crownlands.games.nanoregent.terminal import stakes
from crownlands.games.nanoregent.terminal.court import Court, Customs
from crownlands.terminal.guide import Deed, Desk
from crownlands.terminal.io.menu import Option
from crownlands.terminal.io.prompter import Back

_LITTLE_HOPE = 0.1
_WORTH_PRESSING = 0.3
_WORTH_OPPOSING = 0.8
"""Chances of the edict's success, at which the usual answer changes."""


def reveal(court: Court) -> tuple[str, list[Deed], str]:
    hand = court.desk.view["edicts"][court.seat]
    deeds: list[Deed] = [
        Option(partial(court.desk.move, "reveal", edict=n), edict["title"], court.voice.aim(edict))
        for n, edict in enumerate(hand)
    ]
    return f"{court.seat}, reveal which Edict?", deeds, deeds[0].label


def defend(court: Court) -> tuple[str, list[Deed], str]:
    state, desk = court.state, court.desk
    current = settling.on_table(state)
    attack, free = sum(current.points.values()), contesting.spare(state, court.seat)
    possible = "oppose" in desk.options()
    sources = [pool for pool in free if pools.holder_of(pool) in (None, court.seat)]
    muster = stakes.topped_up(court, {}, free, sources, _ample(court, attack))
    whole = desk.move("oppose", points=muster)
    size, closed = sum(muster.values()), "You have too few points free."
    burns = court.points(settling.defence_burns(court.rules, Defence(muster)))
    deeds: list[Deed] = [
        Option(partial(desk.move, "allow"), "Allow", f"its chance is {court.chance(attack)}"),
        Option(
            whole.copy,
            "Oppose",
            f"with {court.points(muster)}: its chance is {court.chance(attack, size)}; "
            f"burns {burns}{'' if desk.refusal(whole) else _further(court, Defence(muster))}",
            why_not=closed if desk.refusal(whole) else None,
        ),
        Option(
            partial(_own_defence, court, free, attack, muster),
            "Choose points",
            "oppose it with more or fewer, or with rivals’ Aspects",
            why_not=None if possible else closed,
        ),
    ]
    _foretell(court)
    hopeful = odds(court.rules, attack, size).chance <= _WORTH_OPPOSING
    usual = "Oppose" if hopeful and not deeds[1].why_not else "Allow"
    question = f"{court.seat}, {current.edict.title} has {counted(attack, 'point')}."
    return f"{question} Oppose it?", deeds, usual


def _foretell(court: Court, *results: Result) -> None:
    """What the edict on the table would do."""
    forecast = court.customs.forecast.on_table(court.state)
    losses = forecast.losses(court.voice, *results)
    told = [f"If it succeeds: {forecast.effect(court.voice)}.", *losses, forecast.consolation]
    court.screen.say(" ".join(told).rstrip())


def _further(court: Court, defence: Defence) -> str:
    """The losses that this defence would add."""
    without, against = (
        list(court.customs.forecast.on_table(court.state, each).losses(court.voice))
        for each in (None, defence)
    )
    return "".join(f". {loss.removesuffix('.')}" for loss in against if loss not in without)


def _ample(court: Court, attack: int) -> int:
    """The smallest defence that leaves little hope. Another edict may need the rest."""
    spread = 2 * court.rules.roll.dice + 1
    sizes = range(max(1, court.rules.price.oppose, attack - spread), attack + spread)
    enough = (size for size in sizes if odds(court.rules, attack, size).chance <= _LITTLE_HOPE)
    return next(enough, max(attack + spread, court.rules.price.oppose))


def _own_defence(court: Court, free: Points, attack: int, usual: Points) -> Json:
    most = min(sum(free.values()), court.rules.edicts.max_points or sum(free.values()))
    sizes = sorted({max(1, min(most, attack + lead)) for lead in (-3, -1, 0, 1, 2, 4)})
    chances = ", ".join(f"{counted(n, 'point')} {court.chance(attack, n)}" for n in sizes)

    def check(points: Points) -> None:
        court.desk.match.check(court.desk.move("oppose", points=points))

    points = stakes.ask(court, free, [f"Its chance against {chances}."], usual, check)
    burn = stakes.ask_burn(court, points) if len(points) > 1 else []
    if further := _further(court, Defence(points, burn or UNSET)):
        court.screen.say(f"{further.removeprefix('. ')}.")
        if not court.prompter.confirm("Oppose it so?", default=False):
            raise Back(to_start=True)
    return court.desk.move("oppose", points=points, **({"burn": burn} if burn else {}))


def press(court: Court) -> tuple[str, list[Deed], str]:
    state, current = court.state, settling.on_table(court.state)
    assert current.defence is not None
    attack, defence = sum(current.points.values()), sum(current.defence.points.values())
    forecast = court.customs.forecast.on_table(state)
    failing, retreating = forecast.burns("failure"), forecast.burns("withdrawn")
    _foretell(court, "success", "failure", "withdrawn")
    stake = f"your chance is {court.chance(attack, defence)}; failing burns {court.points(failing)}"
    deeds: list[Deed] = [
        Option(partial(court.desk.move, "press"), "Press on", stake),
        Option(
            partial(court.desk.move, "withdraw"), "Withdraw", f"burns {court.points(retreating)}"
        ),
    ]
    unlikely = odds(court.rules, attack, defence).chance < _WORTH_PRESSING
    cheaper = sum(retreating.values()) < sum(failing.values())
    question = f"{court.seat}, {current.edict.title} has {attack} against {defence}. Press on?"
    return question, deeds, "Withdraw" if unlikely and cheaper else "Press on"


def challenge(court: Court) -> Json:
    desk = court.desk
    uses = [
        Option((user, pool), pools.label(pool), f"used by {court.voice.who(user)}")
        for user in desk.options(do="object")
        if user in court.challengeable()
        for pool in desk.options(do="object", against=user)
    ]
    user, pool = court.prompter.choose("Which Aspect does not fit the story?", uses)
    return desk.move("object", against=user, aspect=pool)


def before_roll(customs: Customs, desk: Desk) -> None:
    court = Court(customs, desk)
    if (current := court.state.current) is None:
        return
    attack = sum(current.points.values())
    defence = sum(current.defence.points.values()) if current.defence else None
    against = "unopposed" if defence is None else f"against {defence}"
    told = (
        f" has {counted(attack, 'point')}, {against}: a chance of {court.chance(attack, defence)}."
    )
    if court.challengeable():
        told += " Its Aspects may be challenged until the roll."
    if defence is not None and court.rules.roll.defender_rolls:
        told += f" The first {court.rules.roll.dice} dice are the declarer’s."
    desk.screen.say((current.edict.title, "bold"), told)
