"""Edicts of one's own design (chapter 14), as the fast model counts them: by kind of pool.

A design is known by its key. "+territory -stat / -stat" gains a Territory, gives up a Stat point,
and lowers one of the target's.
"""

from typing import Final, final

from crownlands.games.nanoregent.engine import burning, custom, pools
from crownlands.games.nanoregent.engine.moves import Edict, EdictChange
from crownlands.games.nanoregent.engine.ruleset import Rules
from crownlands.games.nanoregent.engine.state import State

_DECLARER: Final = "declarer"
_TARGET: Final = "target"


@final
class Step:
    """One change, to a "stat", "territory", "resources", an "aspect" or an imposed one: "bane"."""

    def __init__(self, word: str, *, own: bool) -> None:
        self.kind = word[1:]
        self.amount = 1 if word[0] == "+" else -1
        self.own = own
        """Whether it changes the declarer's country, and not the target's."""


@final
class Design:
    """A list of changes, and what the engine says of it under one ruleset."""

    def __init__(self, rules: Rules, key: str) -> None:
        ours, theirs = key.split("/")
        self.key = key
        self.steps = [Step(word, own=True) for word in ours.split()]
        self.steps += [Step(word, own=False) for word in theirs.split()]
        good = [(step.amount > 0) != (step.kind == "bane") for step in self.steps if not step.own]
        self.harms = not all(good)
        self.helps = bool(good) and all(good)
        changes = [_stand_in(rules, step) for step in self.steps]
        self.price = burning.total(custom.price(rules, changes, _TARGET))
        given = [each.pool for each in changes if custom.is_sacrifice(each, _TARGET)]
        self.land_given = given.count("territory")
        self.resources_given = given.count("resources")
        self.stats_given = len(given) - self.land_given - self.resources_given
        lowered = [step.kind for step in self.steps if not step.own and step.amount < 0]
        self.allowed = len(changes) <= rules.edicts.changes and all(
            kind in rules.edicts.takes for kind in lowered if kind in ("territory", "resources")
        )
        """Whether the ruleset has room for it."""


def _stand_in(rules: Rules, step: Step) -> EdictChange:
    country, pool = _DECLARER if step.own else _TARGET, step.kind
    if pool == "stat":
        pool = rules.setup.stats[0]
    elif pool in ("aspect", "bane"):
        pool = f"{country}:{pool}"
    return EdictChange(country, pool, 1 if step.amount > 0 else -1)


def key_of(state: State, edict: Edict) -> str:
    """The key of a real edict's changes."""
    ours: list[str] = []
    theirs: list[str] = []
    for change in edict.changes or []:
        words = theirs if change.country == edict.target else ours
        words.append(("+" if change.amount > 0 else "-") + kind_of(state, change.pool))
    return " ".join([*sorted(ours), "/", *sorted(theirs)])


def kind_of(state: State, pool: str) -> str:
    """The kind of a real pool, as a `Step` has it."""
    if holder := pools.holder_of(pool):
        # The chronicle may name a country that has since left the game.
        country = state.countries.get(holder)
        return "bane" if country is not None and pools.label(pool) in country.imposed else "aspect"
    return pool if pool in state.holdings else "stat"
