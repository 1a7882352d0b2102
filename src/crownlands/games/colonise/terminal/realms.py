"""How the realms stand: their wealth, factions, teams, upkeep and progress to each victory."""

from typing import NamedTuple

from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.engine.victories import claim
from crownlands.games.colonise.presentation import outlook, teams, upkeep, victories, words
from crownlands.games.colonise.presentation.mechanics import in_use
from crownlands.games.colonise.presentation.victories import Progress
from crownlands.games.colonise.puzzles.defender import is_puzzle
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io.screen import Cell, Part

_VICTORY_COLUMNS = 3
"""As many as fit beside the rest of a realm's line in 80 columns."""


class _Racer(NamedTuple):
    """A realm or a team, and how near it is to one victory."""

    who: Part
    told: str


def show(context: RoleContext, state: State, *, briefly: bool) -> None:
    """`briefly`, rules with much to tell get one line for each realm."""
    if briefly and elaborate(state):
        _summary(context, state)
    else:
        _in_full(context, state)
    # In a puzzle the reply is everything, so who wins "as things stand" would mislead.
    if is_puzzle(context.setup, context.table_options.bots):
        return
    for bid in victories.bids(state, context.reader, context.called):
        style = "bold green" if bid.welcome else "bold yellow"
        context.screen.say((f"{bid.heading}. ", style), bid.text)


def elaborate(state: State) -> bool:
    """Whether there is more to a realm than its land, troops and wealth."""
    uses = in_use(state.rules)
    return uses.factions or uses.teams or uses.upkeep or uses.victories


def _summary(context: RoleContext, state: State) -> None:
    progress = victories.of_all(state)
    names = _nearest_victories(state, progress)
    rows: list[list[Cell]] = [
        [
            context.name(seat),
            title(state.factions.get(seat, "")),
            _team(context, state, seat),
            *_size(state, seat),
            *(progress[seat][name].figure if name in progress[seat] else "" for name in names),
        ]
        for seat in state.seats
    ]
    context.screen.table(("Realm", "faction", "team", "land", "troops", *map(title, names)), rows)
    if context.role in state.seats and (income := outlook.next_turn(state, context.role).income):
        due = upkeep.coming(state, context.role).due
        cost = f"; upkeep: {words.stock(due)}" if due else ""
        context.screen.say(f"Next income: {words.stock(income)}{cost}.", indent=2)


def _nearest_victories(state: State, progress: dict[str, dict[str, Progress]]) -> list[str]:
    """Those that some realm is nearest to, in the ruleset's order."""

    def best(name: str) -> int:
        return max((each[name].percent for each in progress.values() if name in each), default=-1)

    nearest = sorted(state.rules.victory, key=best, reverse=True)[:_VICTORY_COLUMNS]
    return [name for name in state.rules.victory if name in nearest]


def _in_full(context: RoleContext, state: State) -> None:
    screen = context.screen
    wealth = [
        [context.name(seat), *_size(state, seat), *_wealth(state, seat)] for seat in state.seats
    ]
    screen.table(("Realm", "Provinces", "troops", "stock", "next income"), wealth)
    further = [[context.name(seat), *_further(context, state, seat)] for seat in state.seats]
    if any(cell for row in further for cell in row[1:]):
        screen.gap()
        screen.table(("Realm", "faction", "team", "next upkeep"), further)
    if state.rules.victory:
        screen.gap()
        progress = victories.of_all(state)
        rows: list[list[Cell]] = [
            [title(name), racer.who, racer.told]
            for name in state.rules.victory
            for racer in _racers(context, state, name, progress)
        ]
        screen.table(("Victory", "realm", "progress"), rows)


def _size(state: State, seat: str) -> list[str]:
    """A realm's Provinces and its troops."""
    if seat in state.defeated:
        return ["none: fallen", ""]
    troops = sum(formulas.troops(state, group.units) for _, group in state.armies(seat))
    return [str(len(state.realm(seat))), str(troops)]


def _wealth(state: State, seat: str) -> list[str]:
    if seat in state.defeated:
        return ["", ""]
    income = outlook.next_turn(state, seat).income
    return [words.stock(state.stocks[seat]), "" if income is None else words.stock(income)]


def _team(context: RoleContext, state: State, seat: str) -> str:
    ally = context.role in state.seats and state.allied(context.role, seat)
    return str(teams.number(state, seat) or "") + ", ally" * ally


def _further(context: RoleContext, state: State, seat: str) -> list[str]:
    coming = upkeep.coming(state, seat)
    due = [words.stock(coming.due)] if coming.due else []
    if coming.leaving:
        leaving = counted(coming.leaving, "troop")
        due.append(f"{words.goods(coming.short)} short: {leaving} will desert")
    return [title(state.factions.get(seat, "")), _team(context, state, seat), "; ".join(due)]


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
            racers[seat] = _Racer((who, context.hue(seat)), told)
    for team, seats in teams.named(state).items():
        allies = [seat for seat in racers if seat in seats]
        if len(allies) > 1 and len({racers[seat].told for seat in allies}) == 1:
            racers[allies[0]] = racers[allies[0]]._replace(who=team)
            for seat in allies[1:]:
                del racers[seat]
    return list(racers.values())
