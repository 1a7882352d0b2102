"""A scenario's goals for one seat, from the ruleset's victories (C20) and its round limit."""

from typing import Any, cast

from crownlands import catalog
from crownlands.core.game import Engine, Setup
from crownlands.core.goals import Goal, Namer
from crownlands.core.prose import apart, counted, listed, title
from crownlands.games.colonise.engine import Colonise, victories
from crownlands.games.colonise.engine.ruleset import Victory
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.presentation.victories import progress

_ANY_RIVAL = "any rival"
_MOST_NAMED = 3
"""A longer list of all the rivals would crowd the goal itself out of view."""


def goals(setup: Setup, engine: Engine[Any], seat: str, name: Namer) -> list[Goal]:
    """The team's ways to win, then the rivals' own ways, then the time that is left."""
    state, metrics = cast(Colonise, engine).field, catalog.metrics(setup.game)
    return _Wording(state, seat, name, metrics.PERIOD, metrics.period(engine)).goals()


class _Wording:
    """Puts one seat's goals into words. At Regency's court, `now` is ahead of the field."""

    def __init__(self, state: State, seat: str, name: Namer, period: str, now: int) -> None:
        self._state, self._name, self._period = state, name, period
        self._team = state.team(seat)
        self._rivals = [other for other in state.seats if other not in self._team]
        self._now = f"now {period} {now}" if now else ""

    def goals(self) -> list[Goal]:
        state = self._state
        if not state.winners and state.defeated.issuperset(self._team):
            return [Goal("Fallen", "The realm has fallen", welcome=False)]
        ours, theirs, deadlines = [], [], []
        for key, victory in state.rules.victory.items():
            allies, rivals = self._racing(self._team, key), self._racing(self._rivals, key)
            if any(victories.open_to(state, seat, key) for seat in self._team):
                ours.append(self._way_to_win(key, allies, rivals))
            elif rivals and _is_clock(victory):
                # Each seat's victories are tested in its own turn, so an earlier rival is first.
                earlier = state.seats.index(rivals[0]) < state.seats.index(self._team[0])
                deadlines.append(_soonest(victory) - earlier)
            elif rivals:
                theirs.append(self._way_to_lose(key, rivals))
        conquest = Goal("Conquest", f"Take every Province from {self._names(self._rivals, 'and')}")
        found, clock = [*(ours or [conquest]), *theirs], self._time_left(deadlines)
        if clock:  # It says which round this is.
            found = [g._replace(figure="") if g.figure == self._now else g for g in found]
        return found + clock

    def _racing(self, seats: list[str], key: str) -> list[str]:
        """Those of the seats that may yet win by a victory."""
        state = self._state
        return [s for s in seats if s not in state.defeated and victories.open_to(state, s, key)]

    def _way_to_win(self, key: str, allies: list[str], rivals: list[str]) -> Goal:
        task, note = self._task(key, "hold"), self._state.rules.victory[key].text
        if rivals:
            who = self._names(rivals, "or")
            who = who.capitalize() if who == _ANY_RIVAL else who
            note = f"{note} {who} can win in this way too.".strip()
        return Goal(title(key), task[0].upper() + task[1:], self._figure(allies, key), note=note)

    def _way_to_lose(self, key: str, rivals: list[str]) -> Goal:
        victory = self._state.rules.victory[key]
        task = self._task(key, "hold" if _soonest(victory) > 1 else "take")
        text = f"Do not let {self._names(rivals, 'or')} {task}"
        return Goal(title(key), text, self._figure(rivals, key), welcome=False, note=victory.text)

    def _time_left(self, deadlines: list[int]) -> list[Goal]:
        limit = self._state.rules.game.round_limit
        if deadlines and not 0 < limit < min(deadlines):
            last, lead, note = min(deadlines), "Win by", "A goal counts only as your turn begins."
        elif limit:
            last, lead, note = limit, "It ends after", "Then the most Provinces win."
        else:
            return []
        when = f"{self._period} {last}"
        text = f"{lead} {when}"
        return [Goal(f"By {when}", text, self._now, welcome=False, note=note, deadline=last)]

    def _task(self, key: str, hold: str) -> str:
        """What a victory asks, as an order: "hold Ashby for 2 turns"."""
        victory = self._state.rules.victory[key]
        if _is_clock(victory):
            return f"survive until {self._period} {_soonest(victory)}"
        tests = victories.progress(self._state, self._team[0], key)
        land = [counted(test.need, "Province") for test in tests if test.key == "share"]
        land += map(apart, victory.holds)
        wealth = [counted(levels, title(kind)) for kind, levels in victory.buildings.items()]
        wealth += [f"{amount} {resource}" for resource, amount in victory.stock.items()]
        parts = [
            f"{verb} {listed(what)}" for verb, what in ((hold, land), ("have", wealth)) if what
        ]
        lasting = f" for {victory.turns} turns" if victory.turns > 1 else ""
        when = f"{'from' if lasting else 'in'} {self._period} {victory.round}"
        since = f" {when}" if victory.round else ""
        return ", and ".join(parts) + lasting + since

    def _figure(self, seats: list[str], key: str) -> str:
        """How the nearest of these seats stands. One thing that is still to do needs no figure."""
        state = self._state
        if state.rules.victory[key].round > state.round:
            return self._now
        each = [progress(state, seat)[key] for seat in seats]
        figure = max(each, key=lambda nearest: nearest.percent).figure if each else ""
        return "" if figure == "0/1" else figure

    def _names(self, seats: list[str], last: str) -> str:
        if len(seats) > _MOST_NAMED and set(self._rivals) - self._state.defeated <= set(seats):
            return _ANY_RIVAL if last == "or" else "your rivals"
        return listed((apart(self._name(seat)) for seat in seats), last)


def _is_clock(victory: Victory) -> bool:
    """Whether time alone brings it."""
    return not (victory.share or victory.holds or victory.buildings or victory.stock)


def _soonest(victory: Victory) -> int:
    """The first round in which it could be won, in a game that begins with round 1."""
    return max(victory.round, 1) + victory.turns - 1
