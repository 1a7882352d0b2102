"""One edict, from its reveal to its result, and the answers that it calls for."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import msgspec

from crownlands.core.dice import typed_fate
from crownlands.core.events import Event
from crownlands.core.match import Match, refusal
from crownlands.core.seats import DICE
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, settling
from crownlands.games.nanoregent.engine.odds import Odds, odds
from crownlands.games.nanoregent.engine.state import Defence, Points, State
from crownlands.games.nanoregent.pages.stakes import Patch, Row, Stake
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.games.nanoregent.presentation.reference import court_of

_HOLDS = {"revealed": 1700, "opposed": 1500, "struck": 1800, "objected": 900, "all_sealed": 900}
_LONG_ODDS, _FOREGONE = 0.3, 0.95
"""Chances of success below which gold marks Withdraw, and above which it marks Allow."""


def settles(event: Event) -> bool:
    """A game that has this court may have a kind of event by the same name."""
    return event.kind == "settled" and "entry" in event.facts


def hold(events: list[Event], own: bool) -> int:
    for event in events:
        if settles(event):
            return 4200 if event.facts["defence"] else 2600
    return max((_HOLDS.get(event.kind, 0) for event in events), default=0)


class Bout(NamedTuple):
    by: str
    edict: Json
    points: Points
    burns: Points
    defender: str | None
    defence: Points | None
    defence_burns: Points
    rolled: Json | None = None
    settled: Json | None = None
    consoled: str | None = None

    def odds(self, state: State) -> Odds:
        against = sum(self.defence.values()) if self.defence else None
        return odds(state.rules, sum(self.points.values()), against)


def under_way(state: State) -> Bout:
    current = settling.on_table(state)
    return Bout(
        current.by,
        msgspec.to_builtins(current.edict),
        current.points,
        settling.edict_burns(state, current.edict, current.points, "success"),
        current.defender,
        current.defence.points if current.defence else None,
        settling.defence_burns(state.rules, current.defence) if current.defence else {},
    )


def should_withdraw(forecast: Forecast) -> bool:
    """Whether withdrawing would save points against long odds."""
    withdrawing, failing = forecast.burns("withdrawn"), forecast.burns("failure")
    unlikely = under_way(forecast.before).odds(forecast.before).chance < _LONG_ODDS
    return unlikely and sum(withdrawing.values()) < sum(failing.values())


def settled_by(events: list[Event]) -> Bout | None:
    """The edict that one move settled, if it settled one."""
    facts = next((event.facts for event in events if settles(event)), None)
    if facts is None:
        return None
    by_rule = {event.rule: event for event in events}
    entry = facts["entry"]
    return Bout(
        entry["by"],
        entry["edict"],
        facts["points"],
        facts["burned"],
        entry.get("defender"),
        facts["defence"],
        facts["resisted"],
        by_rule["N5.1"].facts if "N5.1" in by_rule else None,
        facts,
        by_rule["N5.6"].seat if "N5.6" in by_rule else None,
    )


class Muster(NamedTuple):
    """A whole defence in one press, and the edict's odds against it."""

    patch: Patch
    odds: Odds
    dear: bool
    """Whether it would burn a City or Territory, which is all that an edict could take, or more."""


class Answer:
    """A defence while it is being put together."""

    def __init__(self, match: Match, seat: str, drafts: dict[str, dict[str, str]]) -> None:
        self._match, self._state = match, court_of(match.engine)
        self._attack = sum(settling.on_table(self._state).points.values())
        self._spare = contesting.spare(self._state, seat)
        self.seat = seat
        self.key = f"defence {len(self._state.chronicle)} {seat}"
        self.stake = Stake(drafts.get(self.key, {}), "")
        self.move = {"by": seat, "do": "oppose", **self.stake.fields}
        self.problem = refusal(match, self.move)
        self.possible = contesting.can_oppose(self._state, seat)

    @cached_property
    def free(self) -> Points:
        if 0 < self._state.rules.edicts.max_points <= self.stake.total:
            return {}
        left = {pool: held - self.stake.points.get(pool, 0) for pool, held in self._spare.items()}
        return {pool: count for pool, count in left.items() if count > 0}

    @property
    def defence(self) -> Defence:
        return Defence(self.stake.points, self.stake.burn)

    @cached_property
    def burns(self) -> Points:
        return settling.defence_burns(self._state.rules, self.defence)

    @property
    def rows(self) -> list[Row]:
        return self.stake.rows(self.free, self.burns, self._state.rules.price.oppose)

    def odds(self, *, opposed: bool) -> Odds:
        return odds(self._state.rules, self._attack, self.stake.total if opposed else None)

    @property
    def advised(self) -> bool:
        """Whether the defence so far is worth what it burns."""
        return self.stake.total > 0 and self.odds(opposed=True).chance <= _FOREGONE

    @cached_property
    def all_stats(self) -> Muster | None:
        return None if self.stake.total else self._muster(self._state.rules.setup.stats)

    @cached_property
    def all_own(self) -> Muster | None:
        """Holdings and the country's own Aspects too, if they would add anything."""
        own = [p for p in self._spare if ":" not in p or p.startswith(f"{self.seat}:")]
        more = any(pool in self.free and pool not in self._state.rules.setup.stats for pool in own)
        return self._muster(own) if more else None

    @cached_property
    def suggested(self) -> Muster | None:
        """For a target with no defence yet: the smaller one that is likely to hold, or the best."""
        if self.stake.total or settling.on_table(self._state).edict.target != self.seat:
            return None
        cheap = [muster for muster in (self.all_stats, self.all_own) if muster and not muster.dear]
        useful = [muster for muster in cheap if muster.odds.chance <= _FOREGONE]
        return min(useful, key=lambda muster: max(muster.odds.chance, _LONG_ODDS), default=None)

    def _muster(self, pools: Iterable[str]) -> Muster | None:
        """Every free point of some pools, as far as the rules allow."""
        room = self._state.rules.edicts.max_points or sum(self._spare.values())
        points = {}
        for pool in pools:
            points[pool] = min(room, self._spare.get(pool, 0))
            room -= points[pool]
        total = sum(points.values())
        if total < max(1, self._state.rules.price.oppose):
            return None
        patch = self.stake.patch_for({"points": points})
        burns = settling.defence_burns(self._state.rules, Defence(points, []))
        dear = "cities" in burns or "territory" in burns
        return Muster(patch, odds(self._state.rules, self._attack, total), dear)


class Throw:
    """Real dice, typed as + 0 and −, or as 1 0 and -1."""

    def __init__(self, match: Match, drafts: dict[str, dict[str, str]]) -> None:
        self.key = f"dice {len(court_of(match.engine).chronicle)}"
        self.typed = drafts.get(self.key, {}).get("faces", "")
        self.needed = match.engine.throw().dice
        marks = typed_fate(self.typed)
        self.faces = [face for _, face in marks[:100] if face is not None]
        self.move = {"by": DICE, "do": "roll", "faces": self.faces}
        strange = next((mark for mark, face in marks if face is None), None)
        self.problem = refusal(match, self.move)
        if strange:
            self.problem = f"A Fate die never shows {strange}."
        elif len(marks) != self.needed:
            self.problem = f"That is {len(marks)}, and the roll needs {self.needed}."
