"""Fixed ways of playing NanoRegent under the default rules, for bots to be measured against.

They read only the public view, and share no code with the bots.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import crownlands
from crownlands.core.match import Match, Seen
from crownlands.core.shapes import Json

SEATS = ("red", "blue", "green", "gold", "white", "black", "grey", "rose")
CERTAIN = 4


class Builder:
    """Founds Cities and claims empty land, attacks nobody, and defends with all that is left."""

    def __init__(self, seed: int | None = None) -> None:
        pass

    def choose(self, seen: Seen) -> Json:
        return {"by": seen.seat, **self._move(seen.view, seen.seat)}

    def edicts(self, view: Json, seat: str, free: Counter[str]) -> Iterator[Json | None]:
        country = view["countries"][seat]
        if country["resources"] >= 2 and country["territory"] > len(country["cities"]):
            others = [pool for pool in +free if pool not in ("resources", "territory", "cities")]
            if len(others) >= 2:
                points = {"resources": 2, others[0]: 1, others[1]: 1}
                free.subtract(points)
                yield {"points": points, "outcome": "cities"}
        elif country["territory"] > len(country["cities"]) + 1:
            yield _edict(free, "resources", CERTAIN, price=2)
        else:
            yield _edict(free, "territory", CERTAIN, price=2)
        yield from _farming(view, seat, free)

    def _move(self, view: Json, seat: str) -> Json:
        if view["phase"] == "setup":
            return {
                "do": "setup",
                "stats": {"might": 2, "commerce": 2, "science": 2, "diplomacy": 2},
                "holdings": {"territory": 2, "cities": 2, "resources": 1},
                "aspects": {"Steady": 3, "Plain": 2},
            }
        country, current = view["countries"][seat], view.get("current")
        if view["phase"] == "declare":
            return self._declare(view, seat, country)
        if not current:
            return {"do": "reveal"}
        if current["step"] == "press":
            outbid = sum(current["defence"]["points"].values()) - sum(current["points"].values())
            return {"do": "withdraw" if outbid >= 2 else "press"}
        free = _pools(view, seat) + _aspects(view, current["by"])
        free.subtract(country.get("used", {}))
        free.subtract({pool: n for pool, n in current["points"].items() if ":" in pool})
        for edict in view.get("edicts", {}).get(seat, []):
            free.subtract(edict["points"])
        attack = sum(current["points"].values())
        points = _take(+free, attack + 3)
        hurts = current["edict"]["outcome"] in ("territory", "resources")
        if hurts and _cheap(points, 1) and sum(points.values()) >= attack - 1:
            return {"do": "oppose", "points": points}
        return {"do": "allow"}

    def _declare(self, view: Json, seat: str, country: Json) -> Json:
        if income := country.get("income"):
            return {
                "do": "renew",
                "stats": [min(country["stats"], key=country["stats"].get)] * income,
            }
        if country.get("free_aspects"):
            name = f"Lesson {view['month']}.{country['free_aspects']}"
            return {"do": "claim", "aspect": name}
        ripe = [name for name in _own(country) if country["aspects"][name] > 1]
        if country.get("shifts") and ripe:
            return {"do": "shift", "from": f"{seat}:{ripe[0]}", "to": "might"}
        edicts = [edict for edict in self.edicts(view, seat, _pools(view, seat)) if edict]
        return {"do": "declare", "edicts": [{"title": "Routine", **edict} for edict in edicts[:2]]}


class Farmer(Builder):
    """Grows its Aspects, and turns them into land whenever they are ripe."""

    def edicts(self, view: Json, seat: str, free: Counter[str]) -> Iterator[Json | None]:
        if sum(_aspects(view, seat).values()) >= 4 or view["month"] == view.get("last_month"):
            yield _edict(free, "territory", CERTAIN, price=2)
        yield from _farming(view, seat, free)


class Invader(Builder):
    """Throws every point, and its victim's Aspects, at the leading rival."""

    waves = 1

    def edicts(self, view: Json, seat: str, free: Counter[str]) -> Iterator[Json | None]:
        rivals = {rival: each for rival, each in view["countries"].items() if rival != seat}
        victim = max(rivals, key=lambda rival: rivals[rival]["score"])
        free = _aspects(view, victim) + free
        for left in range(self.waves, 0, -1):
            # Each wave gets its share of what is cheap to burn.
            share = Counter({pool: (n + left - 1) // left for pool, n in free.items()})
            if edict := _edict(+share, "territory", share.total(), price=2):
                free.subtract(edict["points"])
                yield edict | {"target": victim}


class Raider(Invader):
    """An invader that splits everything between two attacks."""

    waves = 2


STRATEGIES = {"invader": Invader, "raider": Raider, "farmer": Farmer, "builder": Builder}


def seated(levels: Sequence[str], seed: int, **options: Any) -> tuple[Match, dict[str, Any]]:
    """A 12-month match, and a bot level or a strategy for each seat."""
    options["rules"] = {"end": {"months": 12}, **options.get("rules", {})}
    match = crownlands.new_match("nanoregent", SEATS[: len(levels)], seed=seed, **options)
    players = {
        seat: STRATEGIES[level]()
        if level in STRATEGIES
        else crownlands.bot("nanoregent", level, seed=seed * len(SEATS) + index)
        for index, (seat, level) in enumerate(zip(match.seats, levels, strict=True))
    }
    return match, players


def step(match: Match, players: Mapping[str, Any]) -> None:
    seat = match.awaiting[0]
    if seat == "dice":
        match.roll()
    else:
        match.play(players[seat].choose(match.seen_by(seat)))


def _own(country: Json) -> list[str]:
    return [name for name in country["aspects"] if name not in country.get("imposed", [])]


def _aspects(view: Json, seat: str) -> Counter[str]:
    return Counter({f"{seat}:{name}": n for name, n in view["countries"][seat]["aspects"].items()})


def _pools(view: Json, seat: str) -> Counter[str]:
    country = view["countries"][seat]
    holdings = {name: country[name] for name in ("resources", "territory")}
    return _aspects(view, seat) + Counter(
        country["stats"] | holdings, cities=len(country["cities"])
    )


def _take(free: Counter[str], total: int) -> dict[str, int]:
    return dict(Counter(list(free.elements())[:total]))


def _cheap(points: Mapping[str, int], price: int) -> bool:
    """Whether the price can be paid without burning land or a City."""
    return sum(n for pool, n in points.items() if pool not in ("territory", "cities")) >= price


def _edict(free: Counter[str], outcome: str, total: int, price: int) -> Json | None:
    points = _take(free, total)
    if not _cheap(points, price):
        return None
    free.subtract(points)
    return {"points": points, "outcome": outcome}


def _farming(view: Json, seat: str, free: Counter[str]) -> Iterator[Json | None]:
    country = view["countries"][seat]
    for name in sorted(_own(country), key=country["aspects"].get):
        if country["aspects"][name] < 3 and (edict := _edict(free, "increase", CERTAIN, price=1)):
            yield edict | {"aspect": name}
    stat = max(country["stats"], key=free.__getitem__)
    if len(_own(country)) < 2 and free[stat] > 0:
        points = {stat: min(free[stat], CERTAIN)}
        free.subtract(points)
        yield {"points": points, "outcome": "create", "aspect": f"Crop {view['month']}"}
