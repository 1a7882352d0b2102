"""The words of a hint: what to do, and the rule that makes it sound."""

from typing import NamedTuple

from crownlands.core.prose import a, counted, title
from crownlands.games.colonise.engine import battles, marching, units
from crownlands.games.colonise.engine.moves import Build, Settle, Summon, Upgrade
from crownlands.games.colonise.engine.state import Province, State
from crownlands.games.colonise.presentation import forecast, words
from crownlands.games.colonise.presentation.forecast import MarchPreview, Setting

_NEAR = 2


class Lesson(NamedTuple):
    heading: str
    text: str


def alarm(state: State, setting: Setting) -> Lesson | None:
    """The worst that faces the realm: a siege, or else a stronger army close by."""
    rules, realm = state.rules, state.realm(state.turn)
    for home in sorted(realm, key=lambda home: not units.can_summon(rules, home)):
        if home.siege and home.army:
            needed = battles.defending_strength(rules, home.army.units) + 1
            force = f"attack {needed}" if _measure(state) == "attack" else counted(needed, "troop")
            return Lesson(
                f"{home.name} is under siege",
                f"Nothing can be summoned there. It takes {force} in one army to break the siege.",
            )
    ours = max(
        (battles.defending_strength(rules, army.units) for _, army in state.armies(state.turn)),
        default=0,
    )
    near = [
        (battles.strength(rules, army.units), seat, place.name)
        for seat in state.survivors
        if seat != state.turn
        for place, army in state.armies(seat)
        if any(state.board.distances(place.name)[home.name] <= _NEAR for home in realm)
    ]
    theirs, rival, place = max(near, default=(0, "", ""))
    if theirs <= ours:
        return None
    return Lesson(
        f"{setting.name(rival)}’s army is near",
        f"It stands in {place}, and would beat your best army {theirs} to {ours}.",
    )


def settling(move: Settle) -> Lesson:
    text = "It joins your realm, pays tax each turn, and can be built in at once."
    return Lesson(f"Settle {move.province}", text)


def summoning(state: State, move: Summon, setting: Setting) -> Lesson:
    unit = state.rules.units[move.unit]
    if unit.role == "settler":
        text = "Only Settlers claim new land. They can set out next turn."
    elif danger := alarm(state, setting):
        text = f"{danger.heading}. {danger.text}"
    elif unit.role == "hero" and unit.defence:
        text = f"An army with this Hero is {unit.defence} stronger when it is attacked."
    elif unit.role == "hero":
        text = f"This Hero adds {unit.attack} to an army’s attack, which is what wins a siege."
    else:
        text = f"The side with more {_measure(state)} wins a battle, and only troops take land."
    return Lesson(f"Summon {words.party({move.unit: move.count or 1})}", text)


def building(state: State, move: Build | Upgrade) -> Lesson:
    kind, name = state.rules.buildings[move.building], title(move.building)
    more = " more" if isinstance(move, Upgrade) else ""
    if any(kind.produces.values()):
        text = f"It gives {words.goods(kind.produces)}{more} every turn."
    elif kind.summons and not more:
        text = "Units can be summoned there, even while another Province is under siege."
    elif kind.defence:
        text = f"It adds {kind.defence} defence, which a besieger’s attack must beat."
    elif kind.upgrades:
        text = "It lets you raise a building’s level each turn, anywhere in your realm."
    else:
        text = "Troops summoned there can march at once." if kind.drill else ""
    if more:
        return Lesson(f"Upgrade the {name}", f"{text} An upgrade takes no time.")
    return Lesson(f"Build {a(name)}", f"{text} A Province works on one building at a time.")


def march(
    state: State,
    origin: Province,
    target: Province,
    plan: MarchPreview,
    setting: Setting,
    *,
    withdraw: bool,
) -> Lesson:
    seat, party = state.turn, plan.party
    if not units.troops(state.rules, party):
        text = "Units cross one border a turn. On unclaimed land, a Settler can settle next turn."
        return Lesson(f"Send {words.party(party)} to {target.name}", text)
    if target.army and target.army.owner != seat:
        text = "You would win this battle, and the winner loses no one."
        if withdraw:
            text = f"You would win this battle. Then withdraw: {origin.name} is the better post."
        elif target.owner == seat and target.siege:
            text = "You would win this battle, and that breaks the siege."
        return Lesson(f"Attack the army in {target.name}", text)
    if target.army and units.troops(state.rules, target.army.units):
        text = "Keep your troops together: a battle goes to the stronger army, at no cost to it."
        return Lesson(f"Join your army in {target.name}", text)
    if marching.hostile(seat, target):
        return Lesson(f"Besiege {target.name}", plan.contests[-1].outcome)
    if danger := forecast.threat(state, seat, origin, origin.army_of(seat).units, setting):
        return Lesson(f"Fall back to {target.name}", f"Here, {danger}")
    text = "Armies cross one border a turn. Never stop beside a stronger one."
    return Lesson(f"March to {target.name}", text)


def _measure(state: State) -> str:
    return "attack" if state.rules.battle.compare == "attack" else "troops"
