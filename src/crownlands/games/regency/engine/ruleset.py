"""The keys of a Regency ruleset (R1.2)."""

# Not compiled: msgspec validates by the annotations, which compiling erases.

from functools import cached_property

import msgspec
from msgspec.structs import replace

from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, fit, only_known, quote, suggest
from crownlands.core.support.memo import cached_by_value
from crownlands.games.colonise.engine import ruleset as field
from crownlands.games.nanoregent.engine import ruleset as court


class Decree(court.RuleTable, frozen=True):
    """The keys that every decree has: its price, and the Stat that pays it."""

    stat: str
    price: court.Few


class Levy(Decree, frozen=True):
    """The keys of the decree `levy`, which raises troops (R3.4)."""

    unit: str
    amount: field.Positive


class Ambush(Decree, frozen=True):
    """The keys of the decree `ambush`, which thins an army (R3.5)."""

    one_in: field.Amount


class Sap(Decree, frozen=True):
    """The keys of the decree `sap`, which hastens a siege (R3.9)."""

    turns: field.Amount


class Annex(Decree, frozen=True):
    """The keys of the decree `annex`, which buys unowned land (R3.10)."""

    cost: field.Amounts


class Decrees(court.RuleTable, frozen=True, omit_defaults=True):
    """The `decrees` table. A decree that is None has been removed."""

    levy: Levy | None = None
    ambush: Ambush | None = None
    windfall: Decree | None = None
    bribe: Decree | None = None
    improve: Decree | None = None
    sap: Sap | None = None
    annex: Annex | None = None
    incite: Decree | None = None


class CityRules(court.RuleTable, frozen=True):
    """The `cities` keys: how many Castles pay the court (R4.2)."""

    max: court.Amount


class _Given(court.RuleTable, frozen=True):
    colonise: Json
    nanoregent: Json
    cities: CityRules
    decrees: Json


class Rules(court.RuleTable, frozen=True, dict=True):
    """A complete Regency ruleset that has been validated: both games', and its own keys."""

    colonise: field.Rules
    nanoregent: court.Rules
    cities: CityRules
    decrees: Decrees

    @cached_property
    def in_force(self) -> dict[str, Decree]:
        return {name: each for name, each in msgspec.structs.asdict(self.decrees).items() if each}


@cached_by_value
def read_rules(complete: Json) -> Rules:
    """Validate a merged ruleset. Raises InvalidRecord, naming the key at fault."""
    given = fit(complete, _Given, "rules")
    kept = {name: each for name, each in given.decrees.items() if each is not False}
    realm = field.read_rules(given.colonise, "rules.colonise")
    if realm.game.teams:
        raise InvalidRecord("rules.colonise.game.teams: Regency has no teams, so it must be 0.")
    decrees = fit(kept, Decrees, "rules.decrees")
    if decrees.levy and decrees.levy.unit not in realm.troop_kinds:
        unit, advice = quote(decrees.levy.unit), suggest(decrees.levy.unit, realm.troop_kinds)
        raise InvalidRecord(f"rules.decrees.levy.unit: there is no troop {unit}. {advice}")
    if decrees.annex:
        cost = only_known(decrees.annex.cost, realm.start, "resource", "rules.decrees.annex.cost")
        decrees = replace(decrees, annex=replace(decrees.annex, cost=cost))
    rules = Rules(
        realm, court.read_rules(given.nanoregent, "rules.nanoregent"), given.cities, decrees
    )
    _check_stats(rules)
    return rules


def _check_stats(rules: Rules) -> None:
    stats = rules.nanoregent.setup.stats
    for name, decree in rules.in_force.items():
        if name in stats:
            raise InvalidRecord(f"rules.nanoregent.setup.stats: {quote(name)} names a decree.")
        if decree.stat not in stats:
            raise InvalidRecord(
                f"rules.decrees.{name}.stat: there is no Stat {quote(decree.stat)}. "
                + suggest(decree.stat, stats)
            )
