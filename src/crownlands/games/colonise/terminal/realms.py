"""How the realms stand: their wealth, factions, teams, upkeep and progress to each victory."""

from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation import outlook, teams, upkeep, victories, words
from crownlands.games.colonise.presentation.victories import Progress
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io.screen import Cell, Part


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
        racers = {seat: each[name] for seat, each in progress.items() if name in each}
        if not briefly:
            rows += [
                [title(name), context.name(seat), _told(state, seat, name, each)]
                for seat, each in racers.items()
            ]
        elif racers:
            rows.append([title(name), "", _race(context, racers)])
    context.screen.table(("Victory", "realm", "progress"), rows)


def _told(state: State, seat: str, name: str, progress: Progress) -> str:
    claim, needed = state.claims.get(seat, {}).get(name), state.rules.victory[name].turns
    return progress.told + (f"; held for {claim} of {counted(needed, 'turn')}" if claim else "")


def _race(context: RoleContext, racers: dict[str, Progress]) -> list[Part]:
    """The asked seat's progress in words, then each rival's as a figure."""
    parts: list[Part] = []
    for seat in sorted(racers, key=lambda seat: seat != context.role):
        yours = seat == context.reader
        parts += [", "] * bool(parts)
        parts.append(("you" if yours else context.called(seat), context.hue(seat)))
        parts.append(
            f" {racers[seat].figure if len(parts) > 1 else ' and '.join(racers[seat].goals)}"
        )
    return parts
