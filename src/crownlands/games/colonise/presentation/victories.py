"""How near each realm is to each victory (C20), and warnings of who is about to win."""

from collections.abc import Iterator
from typing import NamedTuple

from crownlands.core.prose import apart, counted, listed, title
from crownlands.games.colonise.engine import foresight, problems, victories
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.engine.victories import Goal
from crownlands.games.colonise.presentation.dangers import Namer


class Progress(NamedTuple):
    """How near one realm is to one victory."""

    percent: int
    """100 only when the victory is met."""
    figure: str
    """The shortest way to say it: "5/12", or "40%" where there are several goals."""
    goals: list[str]
    """Such as "5 of 12 Provinces"."""
    turns_left: int | None
    """The realm's own turns until it wins, if it will meet the victory in its next."""

    @property
    def told(self) -> str:
        wins = f"; wins in {counted(self.turns_left, 'turn')}" if self.turns_left else ""
        return ", ".join(self.goals) + wins


class Bid(NamedTuple):
    """A warning that a realm will win, unless it is stopped."""

    seat: str
    heading: str
    text: str
    welcome: bool
    """Whether it is the reader's win, with no enemy's before it."""
    place: str | None
    """A Province where it could be stopped."""


def progress(state: State, seat: str) -> dict[str, Progress]:
    """By victory. A fallen realm has none, and no realm has those that are for other seats."""
    found, countdowns = {}, foresight.countdowns(state, seat)
    for name in state.rules.victory:
        if seat not in state.defeated and victories.open_to(state, seat, name):
            goals = _goals(state, seat, name)
            # That its round has come is no progress towards what else it asks.
            goals = [goal for goal in goals if not (goal.key == "round" and goal.met)] or goals
            percent = sum(min(100, 100 * goal.have // goal.need) for goal in goals) // len(goals)
            figure = f"{goals[0].have}/{goals[0].need}" if len(goals) == 1 else f"{percent}%"
            told = [_goal(state, name, goal) for goal in goals]
            found[name] = Progress(percent, figure, told, countdowns.get(name))
    return found


def of_all(state: State) -> dict[str, dict[str, Progress]]:
    """Each realm's progress, by seat."""
    return {seat: progress(state, seat) for seat in state.seats}


def means(state: State, name: str) -> str:
    """What follows "wins by": "Dominion", or for one that a scenario sets, "holding Ashby"."""
    victory = state.rules.victory[name]
    if victory.buildings or victory.stock or not (victory.holds or victory.seats):
        return title(name)
    shares = (goal for goal in _goals(state, state.seats[0], name) if goal.key == "share")
    land = [*(counted(goal.need, "Province") for goal in shares), *map(apart, victory.holds)]
    return f"holding {listed(land) if land else 'out'}"


def bids(state: State, reader: str, name: Namer) -> list[Bid]:
    """The soonest first. A team is named once for each victory, by its realm that is nearest."""
    found: list[Bid] = []
    for (_, victory), (turns, seat) in _soonest(state).items():
        team = state.team(seat)
        ours, late = reader in team, bool(found) and found[0].seat not in team
        who = "You" if ours else name(seat)
        if len(team) > 1:
            who = "Your team" if ours else f"{who}’s team"
        wins = "would win" if late else "win" if ours and len(team) == 1 else "wins"
        heading = f"{who} {wins} by {means(state, victory)} {_when(state, seat, turns)}"
        text, place = _remedy(state, seat, victory, ours=ours)
        if late and ours:
            text = f"But {name(found[0].seat)} gets there first."
        found.append(Bid(seat, heading, text, ours and not late, place))
    return found


def changes(before: State, after: State, name: Namer) -> tuple[list[str], list[str]]:
    """The enemies' victories that the mover's march stops, and those that it lets go on."""
    ours, was, will = before.team(before.turn)[0], _soonest(before), _soonest(after)

    def only_in(these: dict[tuple[str, str], tuple[int, str]]) -> Iterator[tuple[str, str]]:
        for (team, victory), (_, seat) in these.items():
            if team != ours and not ((team, victory) in was and (team, victory) in will):
                yield name(seat), means(before, victory)

    return (
        [f"This keeps {who} from winning by {victory}." for who, victory in only_in(was)],
        [f"This lets {who} go on to win by {victory}." for who, victory in only_in(will)],
    )


def _soonest(state: State) -> dict[tuple[str, str], tuple[int, str]]:
    """By a team's first seat and a victory: the turns until it wins, and the seat that will."""
    if not state.rules.victory:
        return {}
    first = state.seats.index(state.turn) + (state.phase != "roll")
    near = [
        (turns, seat, victory)
        for seat in (*state.seats[first:], *state.seats[:first])
        for victory, turns in foresight.countdowns(state, seat).items()
    ]
    soonest: dict[tuple[str, str], tuple[int, str]] = {}
    for turns, seat, victory in sorted(near, key=lambda each: each[0]):
        soonest.setdefault((state.team(seat)[0], victory), (turns, seat))
    return soonest


def _when(state: State, seat: str, turns: int) -> str:
    if turns > 1:
        return f"in {turns} turns"
    return "after this roll" if _rolling(state, seat) else "next turn"


def _rolling(state: State, seat: str) -> bool:
    """Whether the seat's turn has begun, and its victories are yet to be tested."""
    return (state.turn, state.phase) == (seat, "roll")


def _remedy(state: State, seat: str, victory: str, *, ours: bool) -> tuple[str, str | None]:
    """What would stop a victory that the realm will meet at its next test, and where."""
    then = state if _rolling(state, seat) else foresight.next_start(state, seat)
    assert then is not None
    goals = _goals(then, seat, victory)
    if not all(goal.met for goal in goals):
        sieges = [at.name for at, _ in then.armies(seat) if at.siege]
        lead = "Unless an enemy breaks" if ours else "To stop it, break"
        return f"{lead} the siege of {listed(map(apart, sieges), 'or')}.", next(iter(sieges), None)
    places = list(dict.fromkeys(_vital(then, seat, victory, goals)))
    weak = list(map(apart, places))
    for spare in (goal.have - goal.need for goal in goals if goal.key == "share"):
        weak.append(f"{spare + 1} of {'your' if ours else 'their'} Provinces")
    if weak:
        lead = "Unless an enemy besieges" if ours else "To stop it, besiege"
        return f"{lead} {listed(weak, 'or')}.", next(iter(places), None)
    if not (saved := [goal for goal in goals if goal.key == "stock"]):
        others = len(state.rules.victory) > 1
        return f"Only {'an earlier win' if others else 'conquest'} can stop it.", None
    need = listed(f"{goal.need} {goal.subject}" for goal in saved)
    have = listed(str(goal.have) for goal in saved)
    holds = "it stands at" if then is state else "next turn there will be"
    return f"That needs {need} in store, and {holds} {have}.{_hazard(then, seat, victory)}", None


def _hazard(state: State, seat: str, victory: str) -> str:
    """A sentence to add, with its space, if the roll before a victory's test could make it fail."""
    rolls = {tuple(names): face for face, names in state.rules.problems_by_face.items() if names}
    for names, face in rolls.items():
        struck = state.copy()
        problems.strike(struck, seat, face)
        if not victories.meets(struck, seat, victory):
            return f" But {listed(map(title, names))} could stop it."
    return ""


def _vital(state: State, seat: str, victory: str, goals: list[Goal]) -> Iterator[str]:
    """The Provinces where one siege would make a goal of `holds` or `buildings` fail."""
    yield from state.rules.victory[victory].holds
    for goal in (goal for goal in goals if goal.key == "buildings"):
        for place in victories.held(state, seat):
            if goal.have - place.buildings.get(goal.subject, 0) < goal.need:
                yield place.name


def _goals(state: State, seat: str, victory: str) -> list[Goal]:
    return [goal for goal in victories.progress(state, seat, victory) if goal.key != "seats"]


def _goal(state: State, victory: str, goal: Goal) -> str:
    if goal.key == "round":
        return f"round {goal.have} of {goal.need}"
    if goal.key == "holds":
        return f"{goal.have} of {listed(map(apart, state.rules.victory[victory].holds))}"
    if goal.key == "stock":
        return f"{goal.have} of {goal.need} {goal.subject}"
    noun = "Province" if goal.key == "share" else title(goal.subject)
    return f"{goal.have} of {counted(goal.need, noun)}"
