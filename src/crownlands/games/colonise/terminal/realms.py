"""How the realms stand: their wealth, factions, teams, upkeep and progress to each victory."""

from typing import NamedTuple

from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.engine.victories import claim
from crownlands.games.colonise.presentation import outlook, teams, upkeep, victories, words
from crownlands.games.colonise.presentation.victories import Progress
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io.screen import Cell, Part


class _Racer(NamedTuple):
    """A realm or a team, and how near it is to one victory."""

    who: Part
    progress: Progress
    told: str


def show(context: RoleContext, state: State, *, briefly: bool) -> None:
    """`briefly`, each victory takes a line, and not a table."""
    screen = context.screen
    wealth = [_wealth(context, state, seat) for seat in state.seats]
    screen.table(("Realm", "Provinces", "troops", "stock", "next income"), wealth)
    further = [[context.name(seat), *_further(context, state, seat)] for seat in state.seats]
    if any(cell for row in further for cell in row[1:]):
        screen.gap()
        screen.table(("Realm", "faction", "team", "next upkeep"), further)
    if state.rules.victory:
        screen.gap()
        _victories(context, state, briefly=briefly)
    for bid in victories.bids(state, context.reader, context.called):
        screen.say((f"{bid.heading}. ", "bold green" if bid.welcome else "bold yellow"), bid.text)


def _wealth(context: RoleContext, state: State, seat: str) -> list[Cell]:
    if seat in state.defeated:
        return [context.name(seat), "none: fallen", "", "", ""]
    troops = sum(formulas.troops(state, group.units) for _, group in state.armies(seat))
    income = outlook.next_turn(state, seat).income
    return [
        context.name(seat),
        str(len(state.realm(seat))),
        str(troops),
        words.stock(state.stocks[seat]),
        "" if income is None else words.stock(income),
    ]


def _further(context: RoleContext, state: State, seat: str) -> list[str]:
    team = str(teams.number(state, seat)) if teams.named(state) else ""
    ally = context.role in state.seats and state.allied(context.role, seat)
    coming = upkeep.coming(state, seat)
    due = [words.stock(coming.due)] if coming.due else []
    if coming.deserters:
        leaving = sum(sum(units.values()) for units in coming.deserters.values())
        due.append(f"{words.goods(coming.short)} short: {counted(leaving, 'troop')} will desert")
    return [title(state.factions.get(seat, "")), team + ", an ally" * ally, "; ".join(due)]


def _victories(context: RoleContext, state: State, *, briefly: bool) -> None:
    progress = {seat: victories.progress(state, seat) for seat in state.seats}
    rows: list[list[Cell]] = []
    for name in state.rules.victory:
        racers = _racers(context, state, name, progress)
        if not briefly:
            rows += [[title(name), racer.who, racer.told] for racer in racers]
        elif racers:
            line = [racers[0].who, f": {' and '.join(racers[0].progress.goals)}"]
            for racer in racers[1:]:
                line += ["; ", racer.who, f": {racer.progress.figure}"]
            rows.append([title(name), "", line])
    context.screen.table(("Victory", "realm", "progress"), rows)


def _racers(
    context: RoleContext, state: State, victory: str, progress: dict[str, dict[str, Progress]]
) -> list[_Racer]:
    """The asked seat comes first. Allies who all stand alike are named once, as their team."""
    racers: dict[str, _Racer] = {}
    needed = counted(state.rules.victory[victory].turns, "turn")
    for seat in sorted(state.seats, key=lambda seat: seat != context.role):
        if (near := progress[seat].get(victory)) is not None:
            held = claim(state, seat, victory)
            told = near.told + f"; held for {held} of {needed}" * (held > 0)
            who = "you" if seat == context.reader else context.called(seat)
            racers[seat] = _Racer((who, context.hue(seat)), near, told)
    for team, seats in teams.named(state).items():
        allies = [seat for seat in racers if seat in seats]
        if len(allies) > 1 and len({racers[seat].told for seat in allies}) == 1:
            racers[allies[0]] = racers[allies[0]]._replace(who=team)
            for seat in allies[1:]:
                del racers[seat]
    return list(racers.values())
