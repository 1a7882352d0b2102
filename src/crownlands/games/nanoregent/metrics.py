"""What playtests measure in NanoRegent: a `core.metrics.Metrics`."""

from collections.abc import Iterable, Sequence

from crownlands.core.events import Event
from crownlands.core.metrics import Tally
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.bots.evaluate.standing import STANDING_WEIGHTS as STANDING_WEIGHTS
from crownlands.games.nanoregent.bots.evaluate.standing import features as features
from crownlands.games.nanoregent.bots.evaluate.standing import standing as standing
from crownlands.games.nanoregent.engine import NanoRegent, ending
from crownlands.games.nanoregent.engine.state import State

PERIOD = "month"
MONTHS = 12

EARLY, RUINED, RECOVERED = 6, 3, 6
TARGETED, DESIGNED = "Edicts with a target", "Edicts of their own design"
CALLED = "Pledges called a game"
FATES = {
    "death spiral": (
        f"A country’s Stats, unplaced income and own Aspects total {RUINED} or less at the end of "
        f"one of the first {EARLY} months played, and never again more than {RECOVERED}."
    )
}


def bounded(rules: Json) -> Json:
    end = rules.get("end")
    months = end.get("months") if isinstance(end, dict) else None
    return {"end": {"months": MONTHS}} if type(months) is int and not months else {}


def cut_off(engine: NanoRegent) -> int:
    return engine.court.last_month or engine.court.month + MONTHS


def period(engine: NanoRegent) -> int:
    return engine.court.month


def last_period(engine: NanoRegent) -> int:
    """A finished game stands at the month with which the next episode would begin."""
    return max(1, engine.court.month - 1)


def resumed(engine: NanoRegent, rules: Json) -> Json | None:
    """A position's months count from its own, so those already played are taken off."""
    court = engine.court
    # A position begins a month, and would keep the gains of this one's settled edicts.
    if court.phase != "declare":
        return None
    if not court.last_month:
        return {}
    played = court.rules.end.months - ending.months_left(court)
    return {"end": {"months": max(1, rules["end"]["months"] - played)}}


def items(engine: NanoRegent) -> dict[str, str]:
    outcomes = (*engine.court.outcomes, "invasion")
    return {name: "story" if name == "story" else "outcome" for name in outcomes}


def used(event: Event) -> Iterable[tuple[str, int]]:
    """Territory that is taken from a rival counts as an invasion."""
    if event.kind != "settled":
        return ()
    edict = event.facts["entry"]["edict"]
    invades = edict["outcome"] == "territory" and "target" in edict
    return [("invasion" if invades else edict["outcome"], 1)]


def tallies(engine: NanoRegent) -> dict[str, Tally]:
    return court_tallies(engine.court)


def court_tallies(court: State) -> dict[str, Tally]:
    """How much the open rules were used. A called pledge counts only if it brought aid."""
    rules, edicts = court.rules.edicts, [entry.edict for entry in court.chronicle]
    found, total = {}, max(1, len(edicts))
    if rules.changes or rules.pledges:
        found[TARGETED] = Tally(sum(bool(edict.target) for edict in edicts) / total, True)
    if rules.changes:
        found[DESIGNED] = Tally(sum(bool(edict.changes) for edict in edicts) / total, True)
    if rules.pledges:
        found[CALLED] = Tally(sum(map(len, court.aiders.values())))
    return found


def health(engine: NanoRegent, seat: str) -> int:
    """Stats, unplaced income and the Aspects that no rival imposed."""
    country = engine.court.countries[seat]
    return sum(country.stats.values()) + country.income + sum(country.own_aspects().values())


def fates(health: Sequence[int]) -> dict[str, bool]:
    spiral = any(
        points <= RUINED and max(health[month:]) <= RECOVERED
        for month, points in enumerate(health[:EARLY])
    )
    return {"death spiral": spiral}
