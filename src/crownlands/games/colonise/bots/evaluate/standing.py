"""Who stands better, by weights fitted to bot playtests (docs/maintainers/tuning-bots.md)."""

from math import exp, log
from operator import mul
from typing import Final, NamedTuple, final

from crownlands.games.colonise.bots.evaluate import claims
from crownlands.games.colonise.bots.evaluate.estates import Estate
from crownlands.games.colonise.bots.evaluate.routes import Routes, routes_of
from crownlands.games.colonise.bots.evaluate.rule_cache import (
    RuleCache,
    rule_cache_of,
    whole,
)
from crownlands.games.colonise.engine import Colonise, formulas, victories
from crownlands.games.colonise.engine.state import Counts, Province, State, add


class Measures(NamedTuple):
    """How one team stands. Most are logarithms, so that only ratios between teams count."""

    land: float
    """Provinces, with Settlers and sieges as parts of one."""
    room: float
    """The same, with the unowned land that is nearest to this realm."""
    income: float
    stock: float
    host: float
    strongholds: float
    homeless: float
    to_move: float
    deadline: float
    """Land again, as the round limit draws near: it decides a game that gets that far."""
    upkeep: float
    """What its units' upkeep takes from `income`."""
    hunger: float
    """The share of its troops that would desert, if it cannot pay its next upkeep."""
    progress: float
    """How near its nearest victory is, from 0 up to 1 for one turn."""
    claim: float
    """The same, for a victory that it has already claimed."""
    idle_host: float
    """`host` again, if the rules have victories: an army then decides less."""


STANDING_WEIGHTS = Measures(
    0.96, 0.31, 2.35, 0.56, 2.84, 0.94, -0.48, 0.15, 12.0, -0.3, -0.9, 2.5, 3.5, -1.6
)
_ARMS_SHARE: Final = 0.7
_AVARICE: Final = 3.0


def standing(engine: Colonise) -> dict[str, float]:
    """Each seat's chance of winning."""
    return chances(engine.field)


def features(engine: Colonise) -> dict[str, Measures]:
    """What `standing` weighs, for each surviving team of a game under way."""
    return {} if engine.field.phase in ("found", "over") else measures(engine.field)


def chances(state: State) -> dict[str, float]:
    """They add up to 1: a team's chance is shared among all its seats."""
    if state.phase == "over":
        return {seat: (seat in state.winners) / len(state.winners) for seat in state.seats}
    if state.phase == "found":
        return dict.fromkeys(state.seats, 1 / len(state.seats))
    known = scores(state)
    best = max(known.values())
    odds = {seat: exp(score - best) for seat, score in known.items()}
    total = sum(odds.values())
    teams = {seat: state.team(seat) for seat in state.seats}
    return {seat: odds.get(team[0], 0.0) / total / len(team) for seat, team in teams.items()}


def scores(state: State) -> dict[str, float]:
    """Each surviving team's score, under its first seat. A lead of 1 multiplies its odds by e."""
    return {seat: sum(map(mul, STANDING_WEIGHTS, each)) for seat, each in measures(state).items()}


@final
class _Tally:
    """What one team has, while the map is being counted."""

    def __init__(self) -> None:
        self.seats: list[str] = []
        self.places: list[Province] = []
        self.paying: list[Estate] = []
        self.land = self.room = self.host = 0.0
        self.homes = self.settlers = 0


def measures(state: State) -> dict[str, Measures]:
    rule_cache = rule_cache_of(state.rules)
    teams: dict[str, _Tally] = {}
    tallies: dict[str, _Tally] = {}
    for seat in state.survivors:
        first = state.team(seat)[0] if state.tables.teams else seat
        if first not in teams:
            teams[first] = _Tally()
        tallies[seat] = teams[first]
        tallies[seat].seats.append(seat)
    free = []
    for province in state.places:
        if province.owner is None:
            free.append(province.index)
        else:
            _count_land(state, rule_cache, province, tallies, tallies[province.owner])
        if army := province.army:
            tally, units = tallies[army.owner], whole(army)
            force = rule_cache.force(units)
            tally.host += (force.strength + force.defending) / 2
            for kind in state.tables.settler_kinds:
                tally.settlers += units.get(kind, 0)
    if free:
        _share_out(routes_of(state.board), free, list(teams.values()))
    demand = rule_cache.demand(_ARMS_SHARE, _AVARICE)
    limit = state.tables.round_limit
    urgency = 1 / (1 + limit - min(limit, state.round)) ** 1.5 if limit else 0.0
    found = {}
    for first, tally in teams.items():
        earned, due = rule_cache.income(tally.paying), _upkeep(state, tally.seats)
        income = stock = upkeep = hunger = 0.0
        for index, name in enumerate(rule_cache.resources):
            held = 0
            for seat in tally.seats:
                held += state.stocks[seat][name]
            income += demand[index] * log(2 + earned[index])
            stock += demand[index] * log(6 + held)
            if name in due:
                upkeep += demand[index] * log(
                    (2 + earned[index]) / (2 + max(0, earned[index] - due[name]))
                )
                if held + earned[index] < due[name]:
                    hunger = state.rules.game.desertion_percent / 100
        land = log(0.5 + tally.land + 0.7 * min(tally.settlers, tally.room + 1, len(free)))
        host = log(3 + tally.host / rule_cache.troop_strength)
        progress, claim = _nearness(state, tally.seats)
        found[first] = Measures(
            land,
            log(1 + tally.land + tally.room),
            income,
            stock,
            host,
            log(1 + tally.homes),
            not tally.homes,
            state.turn in tally.seats,
            urgency * land,
            upkeep,
            hunger,
            progress,
            claim,
            host if state.tables.victories else 0.0,
        )
    return found


def _upkeep(state: State, seats: list[str]) -> Counts:
    due: Counts = {}
    if state.tables.upkeeps:
        for seat in seats:
            add(due, formulas.upkeep(state, seat))
    return due


def _nearness(state: State, seats: list[str]) -> tuple[float, float]:
    """A team's `progress` and `claim`."""
    progress = claim = 0.0
    if state.tables.victories:
        for seat in seats:
            for bid in claims.bids(state, seat):
                progress = max(progress, 1 / bid.turns)
                if victories.claim(state, seat, bid.victory) and victories.meets(
                    state, seat, bid.victory
                ):
                    claim = max(claim, 1 / bid.turns)
    return progress, claim


def _count_land(
    state: State,
    rule_cache: RuleCache,
    province: Province,
    tallies: dict[str, _Tally],
    owner: _Tally,
) -> None:
    if work := province.construction:
        estate = rule_cache.estate(state, province, province.buildings | {work.building: 1})
    else:
        estate = rule_cache.survey(state, province)
    owner.places.append(province)
    if province.siege and province.army:
        lost = min(1.0, (province.siege.turns + 2) / (estate.siege_turns + 2)) * 0.9
        owner.land += 1 - lost
        tallies[province.army.owner].land += lost
    else:
        owner.land += 1
        owner.homes += estate.summons
        owner.paying.append(estate)


def _share_out(routes: Routes, free: list[int], tallies: list[_Tally]) -> None:
    """Count each unowned Province towards the room of the realms that are nearest to it."""
    fars = [routes.to_nearest(tally.places) for tally in tallies]
    for index in free:
        steps = [far[index] for far in fars]
        least = min(steps)
        share = 1 / steps.count(least)
        for place, tally in enumerate(tallies):
            if steps[place] == least:
                tally.room += share
