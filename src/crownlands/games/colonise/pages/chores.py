"""Which armies and Provinces still have something to do in this turn."""

from collections.abc import Collection

from crownlands.games.colonise.engine import choices
from crownlands.games.colonise.engine.state import State


def idle(state: State, covered: Collection[tuple[str, str]]) -> dict[str, list[str]]:
    """By Province: "settle", "move", "build", "upgrade" and "summon", as they apply.

    `covered` has each verb and Province that standing orders see to.
    """
    verbs = ("settle", "move", "build", "upgrade", "summon")
    places = {v: [at for at in choices.places(state, v) if (v, at) not in covered] for v in verbs}
    # One reminder is enough, as an upgrade may go anywhere. Besiegers are busy where they are.
    del places["upgrade"][1:]
    places["move"] = [name for name in places["move"] if not state.provinces[name].siege]
    found: dict[str, list[str]] = {}
    for verb, names in places.items():
        for name in names:
            if not (verb == "move" and name in found):
                found.setdefault(name, []).append(verb)
    return dict(sorted(found.items()))
