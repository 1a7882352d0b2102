"""The terms of the engine's sums in words, with the bonuses among them."""

from collections import Counter
from typing import NamedTuple

from crownlands.core.prose import counted, title
from crownlands.games.colonise.engine import formulas
from crownlands.games.colonise.engine.formulas import BASE, BONUS, FLOOR, Contribution
from crownlands.games.colonise.engine.state import Counts, Province, State, add
from crownlands.games.colonise.presentation import sentences

_FLOOR = "never below 0"


class Sum(NamedTuple):
    """What one side's total is made of."""

    terms: list[str]
    """Such as "3 troops" and "+2 High Ground"."""
    bonuses: list[str]
    """The names of the bonuses that count in it."""


class IncomeLine(NamedTuple):
    """What one source adds to an income."""

    source: str
    goods: str
    rule: str
    """A bonus's sentence. Tax and buildings have none."""


def strength(
    state: State,
    place: Province,
    seat: str | None,
    group: Counts,
    against: Counts,
    *,
    defending: bool,
) -> Sum:
    """A side's strength in a battle. A garrison has no seat."""
    terms: list[Contribution] = []
    formulas.strength(state, place, seat, group, against, terms, defending=defending)
    base = sum(term.amount for term in terms if _is_base(term))
    by_attack = state.rules.battle.compare == "attack"
    lead = f"attack {base}" if by_attack else counted(base, "troop")
    return Sum([lead, *(_added(term) for term in terms if not _is_base(term))], _bonuses(terms))


def siege_attack(state: State, place: Province, seat: str, group: Counts) -> Sum:
    terms: list[Contribution] = []
    formulas.siege_attack(state, place, seat, group, terms)
    lead = f"attack {sum(term.amount for term in terms if not term.kind)}"
    return Sum([lead, *(_added(term) for term in terms if term.kind)], _bonuses(terms))


def defence(state: State, place: Province) -> Sum:
    terms: list[Contribution] = []
    formulas.defence(state, place, terms)
    told = [_added(t) if t.kind else f"{title(t.source)} {t.amount}" for t in terms]
    return Sum(told or ["no defence"], _bonuses(terms))


def income(state: State, place: Province) -> list[IncomeLine]:
    """What a Province gives its owner, source by source."""
    terms: list[Contribution] = []
    formulas.income(state, place, terms)
    return lines(state, terms)


def realm_income(state: State, seat: str) -> list[IncomeLine]:
    terms: list[Contribution] = []
    formulas.realm_income(state, seat, terms)
    return lines(state, terms)


def bonuses_from(state: State, place: Province, kind: str) -> list[str]:
    """What one more level of a building there would add by bonuses: "+1 food (Good Soil)"."""
    if not state.rules.bonuses:
        return []
    built = state.copy()
    built.provinces[place.name].add_level(kind)
    gains = _bonus_totals(built, built.provinces[place.name])
    gains.subtract(_bonus_totals(state, place))
    return [f"{signed(n)} {what} ({title(name)})" for (name, what), n in gains.items() if n]


def _bonus_totals(state: State, place: Province) -> Counter[tuple[str, str]]:
    assert place.owner is not None
    terms: list[Contribution] = []
    formulas.realm_income(state, place.owner, terms)
    formulas.defence(state, place, terms)
    totals: Counter[tuple[str, str]] = Counter()
    for term in terms:
        if term.kind == BONUS:
            totals[term.source, term.resource or "defence"] += term.amount
    return totals


def explained(state: State, *sums: Sum) -> dict[str, str]:
    """The sentence of each bonus in these sums, by its title."""
    names = (name for each in sums for name in each.bonuses)
    return {title(name): sentences.bonus(state.rules, name) for name in names}


def lines(state: State, terms: list[Contribution]) -> list[IncomeLine]:
    """Terms that are amounts of resources, with one line for each source."""
    sources: dict[tuple[str, str], Counts] = {}
    for term in terms:
        add(sources.setdefault((term.kind, term.source), {}), {term.resource: term.amount})
    return [
        IncomeLine(
            _FLOOR.capitalize() if kind == FLOOR else title(source) or "Tax",
            ", ".join(f"{signed(amount)} {name}" for name, amount in goods.items()),
            sentences.bonus(state.rules, source) if kind == BONUS else "",
        )
        for (kind, source), goods in sources.items()
        if goods
    ]


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def _is_base(term: Contribution) -> bool:
    return term.source == BASE and not term.kind


def _added(term: Contribution) -> str:
    return f"{signed(term.amount)} {f'({_FLOOR})' if term.kind == FLOOR else title(term.source)}"


def _bonuses(terms: list[Contribution]) -> list[str]:
    return [term.source for term in terms if term.kind == BONUS]
