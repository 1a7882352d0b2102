"""Chapter 6: outcomes and prices."""

from collections.abc import Callable, Sequence
from typing import final

from mypy_extensions import mypyc_attr

from crownlands.core.ask import Pick
from crownlands.core.errors import IllegalMove
from crownlands.core.prose import counted, listed
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import custom, pools
from crownlands.games.nanoregent.engine.burning import Price, PricePart
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.ruleset import CUSTOM, Rules
from crownlands.games.nanoregent.engine.state import WORLD, Change, Country, State


@final
@mypyc_attr(serializable=True)
class Outcome:
    """One thing that an edict can be for: its price, its conditions and its effect."""

    def __init__(
        self,
        rule: str,
        price: Price,
        effect: Callable[[State, str, Edict], list[Change]],
        check: Callable[[State, str, Edict], None] | None = None,
        lapse: Callable[[State, str, Edict], str | None] | None = None,
        names_aspect: bool = False,
        offered: Callable[[State, str, str, Sequence[Json]], bool] | None = None,
        compose: Callable[[State, str, str, Pick], Json] | None = None,
    ) -> None:
        self.rule = rule
        self.price = price
        """For `custom`, it is only the least price: ask `outcomes.price`."""
        self.effect = effect
        self.check = check
        """Refuses an edict as it is declared."""
        self.lapse = lapse
        """Why a revealed edict is impossible, if it is (N4.3)."""
        self.names_aspect = names_aspect
        self.offered = offered
        """Whether `compose` offers it to a seat, at a target or none (""), after these edicts."""
        self.compose = compose
        """Picks its own fields, given the target (or else the declarer) and their path's prefix."""


def standard(rules: Rules) -> dict[str, Outcome]:
    """The outcomes of chapters 6 and 14, by name."""
    prices, stats = rules.price, rules.setup.stats
    city = [
        PricePart(prices.city_resources, "resources".__eq__, what="Resource"),
        PricePart(prices.cities, "resources".__ne__, prices.city_separate, what="other point"),
    ]
    found = {
        **{stat: Outcome("N6.1", [PricePart(prices.stat)], _gain) for stat in stats},
        "territory": Outcome("N6.2", [PricePart(prices.territory)], _gain),
        "resources": Outcome("N6.2", [PricePart(prices.resources)], _gain),
        "cities": Outcome("N6.4", city, _gain, lapse=_no_room),
        "create": Outcome(
            "N6.5",
            [PricePart(prices.create, stats.__contains__, what="Stat point")],
            _create,
            check=_check_new,
            names_aspect=True,
            compose=_new_aspect,
        ),
        "increase": Outcome(
            "N6.6",
            [PricePart(prices.increase)],
            _increase,
            check=_check_held,
            lapse=_gone,
            names_aspect=True,
            offered=_has_aspects,
            compose=_held_aspect,
        ),
        "story": Outcome("N6.7", [PricePart(prices.story)], _no_change),
    }
    if rules.edicts.changes:
        found[CUSTOM] = Outcome("N14.6", [PricePart(1)], custom.effect, custom.check, custom.lapse)
    return found


def price(state: State, edict: Edict) -> Price:
    """What the edict burns when it pays in full."""
    if edict.changes:
        return custom.price(state.rules, edict.changes, edict.target or None)
    return state.outcomes[edict.outcome].price


def is_custom(rules: Rules, outcome: str) -> bool:
    """Whether the outcome is a list of changes. Without those, a Stat may have its name (N14.1)."""
    return outcome == CUSTOM and rules.edicts.changes > 0


def takes(rules: Rules, outcome: str) -> bool:
    """Whether an edict's target loses what this outcome gains (N6.3)."""
    return outcome in rules.edicts.takes


def room_for_city(country: Country) -> bool:
    """Whether the country has Territory that no City stands on (N4.3)."""
    return country.territory > len(country.cities)


def in_words(price: Price) -> str:
    """A price as players read it, such as "2 Resources and 2 other points"."""
    return listed(
        counted(part.points, part.what)
        + " from different pools" * (part.separate and part.points > 1)
        for part in price
        if part.points
    )


def holder(seat: str, edict: Edict) -> str:
    """The seat whose Aspect the edict creates or increases, or the world (N6.5, N6.6, N16.2)."""
    return WORLD if edict.world else edict.target or seat


def _gain(state: State, seat: str, edict: Edict) -> list[Change]:
    changes = [pools.change(state, seat, edict.outcome, 1)]
    victim = edict.target if takes(state.rules, edict.outcome) else None
    if victim and pools.size(state, victim, edict.outcome):
        changes.append(pools.change(state, victim, edict.outcome, -1))
    return changes


def _create(state: State, seat: str, edict: Edict) -> list[Change]:
    return [pools.create_aspect(state, seat, holder(seat, edict), edict.aspect or "")]


def _increase(state: State, seat: str, edict: Edict) -> list[Change]:
    pool = f"{holder(seat, edict)}:{edict.aspect}"
    return [pools.change(state, seat, pool, state.rules.aspects.increase)]


def _no_change(state: State, seat: str, edict: Edict) -> list[Change]:
    return []


def _new_aspect(state: State, holder: str, at: str, pick: Pick) -> Json:
    return {"aspect": pools.unused_name(state.aspects_of(holder))}


def _has_aspects(state: State, seat: str, target: str, earlier: Sequence[Json]) -> bool:
    return bool(state.aspects_of(target or seat) or (state.world and not target))


def _held_aspect(state: State, holder: str, at: str, pick: Pick) -> Json:
    return {"aspect": pick(f"{at}aspect", list(state.aspects_of(holder)))}


def _no_room(state: State, seat: str, edict: Edict) -> str | None:
    room = room_for_city(state.countries[seat])
    return None if room else "there is no free Territory for a City"


def _gone(state: State, seat: str, edict: Edict) -> str | None:
    held = edict.aspect in state.aspects_of(holder(seat, edict))
    return None if held else "the Aspect is gone"


def _check_new(state: State, seat: str, edict: Edict) -> None:
    whose = holder(seat, edict)
    if edict.aspect in state.aspects_of(whose):
        raise IllegalMove(f"“{edict.aspect}” is already an Aspect of {_name(state, whose)}.")


def _check_held(state: State, seat: str, edict: Edict) -> None:
    whose = holder(seat, edict)
    if edict.aspect not in state.aspects_of(whose):
        raise IllegalMove(f"“{edict.aspect}” is not an Aspect of {_name(state, whose)}.")


def _name(state: State, holder: str) -> str:
    return state.countries[holder].name if holder else "the world"
