"""Section 3: decrees, as outcomes that plug into NanoRegent's edicts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, NamedTuple, final

from msgspec import UNSET, UnsetType
from mypy_extensions import mypyc_attr

from crownlands.core.ask import Pick
from crownlands.core.errors import IllegalMove
from crownlands.core.prose import title
from crownlands.core.shapes import Json, quote, suggest
from crownlands.games.colonise.engine import economy, formulas, losses, problems, sieges
from crownlands.games.colonise.engine.state import Counts, Province, Siege, add, scaled
from crownlands.games.colonise.engine.state import State as Field
from crownlands.games.nanoregent.engine import outcomes
from crownlands.games.nanoregent.engine.burning import PricePart
from crownlands.games.nanoregent.engine.moves import Edict as CourtEdict
from crownlands.games.nanoregent.engine.outcomes import Outcome
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.engine.state import Change, Points
from crownlands.games.regency.engine.moves import Edict
from crownlands.games.regency.engine.ruleset import Ambush, Annex, Decree, Levy, Rules, Sap
from crownlands.games.regency.engine.state import State

AIM_FIELDS: Final = ("target", "province", "building")


@final
@mypyc_attr(acyclic=True, serializable=True)
class Aim:
    """A decree's extra fields (R3.1). One that it does not take is empty. It is never changed."""

    __slots__ = ("building", "province", "target")

    def __init__(self, target: str = "", province: str = "", building: str = "") -> None:
        self.target = target
        self.province = province
        self.building = building

    @staticmethod
    def of(edict: CourtEdict) -> "Aim":
        target, province, building = _aim_fields(edict)
        return Aim(target or "", province or "", building or "")

    @property
    def values(self) -> tuple[str, str, str]:
        """In the order of `AIM_FIELDS`."""
        return self.target, self.province, self.building

    @property
    def fields(self) -> dict[str, str]:
        """As a move has them."""
        return {key: value for key, value in zip(AIM_FIELDS, self.values, strict=True) if value}

    def edict(self, title: str, points: Points, name: str) -> CourtEdict:
        """The decree of this name, with this aim."""
        province, building = self.province or UNSET, self.building or UNSET
        return Edict(
            title, points, name, self.target or UNSET, province=province, building=building
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Aim) and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.values)


def _aim_fields(edict: CourtEdict) -> tuple[str | UnsetType, str | UnsetType, str | UnsetType]:
    if isinstance(edict, Edict):
        return edict.target, edict.province, edict.building
    return edict.target, UNSET, UNSET


def price(rule: Decree) -> Points:
    """What the decree burns at court (R3.2)."""
    return {rule.stat: rule.price}


def cost(rule: Decree) -> Counts:
    """The goods that the realm pays on a success (R3.10)."""
    return dict(rule.cost) if isinstance(rule, Annex) else {}


def shortfall(field: Field, rule: Decree, seat: str) -> Counts:
    """The goods of that cost which the realm lacks."""
    stock = field.stocks[seat]
    return {good: due - stock[good] for good, due in cost(rule).items() if due > stock[good]}


def levied(rule: Levy) -> Counts:
    """The troops that a levy gives (R3.4)."""
    return {rule.unit: rule.amount}


def ambushed(field: Field, rule: Ambush, province: Province) -> Counts:
    """The troops that an ambush would kill in a Province that has an army (R3.5)."""
    return problems.thin(field, province.copy(), rule.one_in) if rule.one_in else {}


def tax(field: Field, seat: str) -> Counts:
    """The goods that a windfall gives: the tax of each Province that is not cut off (R3.6)."""
    return scaled(field.rules.tax, sum(not field.cut_off(at) for at in field.realm(seat)))


def sapped(rule: Sap, province: Province) -> int:
    """The turns at which a Province's siege would stand after a sap (R3.9)."""
    assert province.siege is not None
    return province.siege.turns + rule.turns


def _out_of_reach(field: Field, seat: str, aim: Aim) -> str | None:
    """A Province is in reach if the seat owns it or one that borders it (R3.3)."""
    if field.provinces[aim.province].owner == seat:
        return None
    for name in field.board.neighbours[aim.province]:
        if field.provinces[name].owner == seat:
            return None
    return f"{aim.province} is out of reach"


def _not_at_peace(field: Field, seat: str, aim: Aim) -> str | None:
    province = field.provinces[aim.province]
    if province.owner != seat:
        return f"{province.name} is not the declarer’s"
    return f"{province.name} is besieged" if province.siege else None


def _rival_troops(field: Field, seat: str, province: Province) -> bool:
    army = province.army
    return army is not None and army.owner != seat and formulas.troops(field, army.units) > 0


def _why_no_levy(field: Field, _: Decree, seat: str, aim: Aim) -> str | None:
    if reason := _not_at_peace(field, seat, aim):
        return reason
    for name in field.board.neighbours[aim.province]:
        if _rival_troops(field, seat, field.provinces[name]):
            return None
    return f"no rival’s troop borders {aim.province}"


def _levy(field: Field, rule: Levy, seat: str, aim: Aim) -> None:
    units = levied(rule)
    add(field.provinces[aim.province].army_of(seat).spent, units)
    field.tell("levied", "R3.4", seat, province=aim.province, units=units)


def _why_no_army(field: Field, _: Decree, seat: str, aim: Aim) -> str | None:
    army = field.provinces[aim.province].army
    if army is None or army.owner != aim.target:
        return f"the rival has no army in {aim.province}"
    return _out_of_reach(field, seat, aim)


def _ambush(field: Field, rule: Ambush, seat: str, aim: Aim) -> None:
    province = field.provinces[aim.province]
    dead = problems.thin(field, province, rule.one_in) if rule.one_in else {}
    field.tell("ambushed", "R3.5", seat, province=aim.province, rival=aim.target, units=dead)
    losses.disband_if_stranded(field, province)


def _windfall(field: Field, _: Decree, seat: str, aim: Aim) -> None:
    goods = tax(field, seat)
    economy.gain(field, seat, goods)
    field.tell("windfall", "R3.6", seat, goods=goods)


def _bribe(field: Field, _: Decree, seat: str, aim: Aim) -> None:
    army = field.provinces[aim.province].army_of(aim.target)
    idle, army.ready = army.ready, {}
    add(army.spent, idle)
    field.tell("bribed", "R3.7", seat, province=aim.province, rival=aim.target, units=idle)


def _why_no_improving(field: Field, _: Decree, seat: str, aim: Aim) -> str | None:
    if reason := _not_at_peace(field, seat, aim):
        return reason
    level = field.provinces[aim.province].buildings.get(aim.building)
    if level is None:
        return f"{aim.province} has no finished {title(aim.building)}"
    if level >= field.tables.top_levels[aim.building]:
        return f"{aim.province} has its {title(aim.building)} at the top level"
    return None


def _improve(field: Field, _: Decree, seat: str, aim: Aim) -> None:
    level = field.provinces[aim.province].add_level(aim.building)
    field.tell("upgraded", "R3.8", seat, province=aim.province, building=aim.building, level=level)


def _why_no_sapping(field: Field, _: Decree, seat: str, aim: Aim) -> str | None:
    province = field.provinces[aim.province]
    if province.owner != aim.target:
        return f"the rival does not own {province.name}"
    if province.army is None or province.army.owner != seat:
        return f"the declarer is not besieging {province.name}"
    return None


def _sap(field: Field, rule: Sap, seat: str, aim: Aim) -> None:
    province = field.provinces[aim.province]
    assert province.siege is not None
    turns, needed = sapped(rule, province), formulas.siege_turns(field, province)
    province.siege = Siege(turns, province.siege.origin)
    field.tell("sapped", "R3.9", seat, province=aim.province, turns=turns, needed=needed)


def _why_no_annexing(field: Field, rule: Annex, seat: str, aim: Aim) -> str | None:
    province = field.provinces[aim.province]
    if province.owner is not None:
        return f"{province.name} has an owner"
    if province.garrison:
        return f"a garrison guards {province.name}"
    if province.army is not None and province.army.owner != seat:
        return f"a rival has units in {province.name}"
    if reason := _out_of_reach(field, seat, aim):
        return reason
    return "its cost cannot be paid" if shortfall(field, rule, seat) else None


def _annex(field: Field, rule: Annex, seat: str, aim: Aim) -> None:
    economy.pay(field, seat, rule.cost)
    field.provinces[aim.province].owner = seat
    field.tell("annexed", "R3.10", seat, province=aim.province, price=cost(rule))


def _why_no_inciting(field: Field, _: Decree, seat: str, aim: Aim) -> str | None:
    province = field.provinces[aim.province]
    if province.owner != aim.target:
        return f"the rival does not own {province.name}"
    if province.army is not None:
        return f"there are units in {province.name}"
    if formulas.defence(field, province):
        return f"{province.name} is fortified"
    if reason := _out_of_reach(field, seat, aim):
        return reason
    return f"{province.name} is a last Province" if len(field.realm(aim.target)) < 2 else None


def _incite(field: Field, _: Decree, seat: str, aim: Aim) -> None:
    sieges.capture(field, seat, field.provinces[aim.province])


def _nowhere(field: Field, seat: str) -> list[Aim]:
    return [Aim()]


def _own_land(field: Field, seat: str) -> list[Aim]:
    return [Aim("", at.name) for at in field.realm(seat)]


def _own_buildings(field: Field, seat: str) -> list[Aim]:
    return [Aim("", at.name, kind) for at in field.realm(seat) for kind in at.buildings]


def _borderland(field: Field, seat: str) -> list[Province]:
    """The Provinces beside the realm that are not its own."""
    neighbours = field.board.neighbours
    beside = {name for at in field.realm(seat) for name in neighbours[at.name]}
    return [at for at in field.places if at.owner != seat and at.name in beside]


def _free_borderland(field: Field, seat: str) -> list[Aim]:
    return [Aim("", at.name) for at in _borderland(field, seat) if at.owner is None]


def _rival_borderland(field: Field, seat: str) -> list[Aim]:
    return [Aim(at.owner, at.name) for at in _borderland(field, seat) if at.owner]


def _rival_armies(field: Field, seat: str) -> list[Aim]:
    return [Aim(at.army.owner, at.name) for at in field.places if at.army and at.army.owner != seat]


def _rival_sieges(field: Field, seat: str) -> list[Aim]:
    besieged = [at for at in field.places if at.siege]
    return [Aim(at.owner, at.name) for at in besieged if at.owner and at.owner != seat]


class Kind(NamedTuple):
    """One kind of decree: its rule, its extra fields, its condition and its effect."""

    rule: str
    fields: tuple[str, ...]
    candidates: Callable[[Field, str], list[Aim]]
    """Where to look for aims. It only saves time: `why_not` decides."""
    why_not: Callable[[Field, Any, str, Aim], str | None]
    enact: Callable[[Field, Any, str, Aim], None]


_AT_RIVAL: Final = ("target", "province")
_AT_BUILDING: Final = ("province", "building")

KINDS: Final = {
    "levy": Kind("R3.4", ("province",), _own_land, _why_no_levy, _levy),
    "ambush": Kind("R3.5", _AT_RIVAL, _rival_armies, _why_no_army, _ambush),
    "windfall": Kind("R3.6", (), _nowhere, lambda *_: None, _windfall),
    "bribe": Kind("R3.7", _AT_RIVAL, _rival_armies, _why_no_army, _bribe),
    "improve": Kind("R3.8", _AT_BUILDING, _own_buildings, _why_no_improving, _improve),
    "sap": Kind("R3.9", _AT_RIVAL, _rival_sieges, _why_no_sapping, _sap),
    "annex": Kind("R3.10", ("province",), _free_borderland, _why_no_annexing, _annex),
    "incite": Kind("R3.11", _AT_RIVAL, _rival_borderland, _why_no_inciting, _incite),
}


def why_not(state: State, seat: str, name: str, aim: Aim) -> str | None:
    """Why the decree would lapse if it were revealed now (R3.3)."""
    return KINDS[name].why_not(state.field, state.regency.in_force[name], seat, aim)


def enact(state: State, seat: str, name: str, aim: Aim) -> None:
    """Change the map as the decree does on a success."""
    KINDS[name].enact(state.field, state.regency.in_force[name], seat, aim)


def aims(state: State, seat: str, name: str) -> list[Aim]:
    """Every aim at which the decree's condition holds now."""
    kind, field, rule = KINDS[name], state.field, state.regency.in_force[name]
    return [aim for aim in kind.candidates(field, seat) if not kind.why_not(field, rule, seat, aim)]


def places(field: Field) -> dict[str, Sequence[str]]:
    """All that a decree's `province` and its `building` may name (R3.1)."""
    return {"province": field.board.provinces, "building": tuple(field.rules.buildings)}


def check_hand(state: State, edicts: Sequence[CourtEdict]) -> None:
    """Refuse a decree that is declared twice, and any other edict that names a place (R3.1)."""
    for index, edict in enumerate(edicts):
        if edict.outcome not in state.regency.in_force:
            if _aim_fields(edict)[1:] != (UNSET, UNSET):
                _check_aim(state, edict, ("target",) if edict.target else ())
        elif any(earlier.outcome == edict.outcome for earlier in edicts[:index]):
            raise IllegalMove(f"You may declare {quote(edict.outcome)} only once a month.")


def _check_aim(state: State, edict: CourtEdict, wanted: tuple[str, ...]) -> None:
    for key, given in zip(AIM_FIELDS, _aim_fields(edict), strict=True):
        if (given is UNSET) == (key in wanted):
            wants = "needs a" if given is UNSET else "takes no"
            raise IllegalMove(f"The outcome {quote(edict.outcome)} {wants} {key!r}.")
        if given is not UNSET and key != "target" and given not in places(state.field)[key]:
            advice = suggest(given, places(state.field)[key])
            raise IllegalMove(f"There is no {key} {quote(given)}. {advice}")


def court_outcomes(rules: Rules) -> dict[str, Outcome]:
    """The decrees, and NanoRegent's outcomes but for Holdings (R1.1)."""
    decrees = {name: _outcome(name, rule) for name, rule in rules.in_force.items()}
    standard = outcomes.standard(rules.nanoregent)
    return decrees | {name: each for name, each in standard.items() if name not in HOLDINGS}


def _outcome(name: str, rule: Decree) -> Outcome:
    return Outcome(
        KINDS[name].rule,
        [PricePart(n, stat.__eq__, what=f"{title(stat)} point") for stat, n in price(rule).items()],
        _effect,
        check=_check,
        lapse=_lapse,
        offered=partial(_offered, name),
        compose=partial(_compose, name),
    )


# NanoRegent types the state that it passes to these as its own, but it is always Regency's.


def _effect(state: Any, seat: str, edict: CourtEdict) -> list[Change]:
    enact(state, seat, edict.outcome, Aim.of(edict))
    return []


def _check(state: Any, seat: str, edict: CourtEdict) -> None:
    _check_aim(state, edict, KINDS[edict.outcome].fields)


def _lapse(state: Any, seat: str, edict: CourtEdict) -> str | None:
    return why_not(state, seat, edict.outcome, Aim.of(edict))


def _offered(name: str, state: Any, seat: str, target: str, earlier: Sequence[Json]) -> bool:
    aimed = ("target" in KINDS[name].fields) == bool(target)
    return aimed and not any(edict["outcome"] == name for edict in earlier)


def _compose(name: str, state: Any, holder: str, at: str, pick: Pick) -> Json:
    options = places(state.field)
    return {key: pick(at + key, options[key]) for key in KINDS[name].fields if key in options}
