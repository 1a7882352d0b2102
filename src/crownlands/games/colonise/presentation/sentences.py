"""Bonuses, conditions and victories as sentences, for the rulebook, cards, paper and the editor.

Each is written once, with blanks, from a ruleset's plain tables, since the editor also shows
drafts that the engine would refuse. The functions that take `Rules` give the same words as text.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec import to_builtins

from crownlands.core.blanks import Blank, Part, RuleSentence, clause
from crownlands.core.prose import a, counted, listed, plural, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine.references import BONUS_KEYS, PER_KEYS
from crownlands.games.colonise.engine.ruleset import Rules

Condition = Mapping[str, str | Sequence[str]]

SIDES = {"invader": "invading", "defender": "defending"}
LANDS = {"own": "their own", "unowned": "unclaimed", "foreign": "foreign"}
PLACES = dict(
    enumerate(("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"), 1)
)

_OPEN_GROUND = ("plain", "plains", "steppe", "tundra", "coast", "ice", "moor", "heath", "plateau")


def bonus(rules: Rules, name: str) -> str:
    """A whole sentence: "Knights gain 1 strength each when invading plains."."""
    return str(bonus_sentence({}, name, to_builtins(rules.bonuses[name])))


def victory(rules: Rules, name: str) -> str:
    """A whole sentence: "A realm wins by holding 60% of the Provinces for 2 turns in a row."."""
    kinds = {kind: rules.buildings[kind] for kind in rules.victory[name].buildings}
    tables = to_builtins({"game": rules.game, "buildings": kinds})
    return str(victory_sentence(tables, name, to_builtins(rules.victory[name])))


def condition(rules: Rules, when: Condition) -> str:
    """A phrase to follow "only": "on the plains", "by a realm with a Library". Or nothing."""
    return str(RuleSentence(_restriction(_Clauses("only", when)))).strip()


def building_only(rules: Rules, kind: str) -> str:
    """A whole sentence, "Stables can be built only on the plains.", or nothing."""
    only = rules.buildings[kind].only
    return str(building_sentence({}, kind, {"only": only})) if only else ""


def unit_only(rules: Rules, kind: str) -> str:
    """A whole sentence, "Riders can be summoned only by the Horse Lords.", or nothing."""
    only = rules.units[kind].only
    return str(unit_sentence({}, kind, {"only": only})) if only else ""


def terrain(rules: Rules, name: str) -> str:
    """Whether it is rough or guarded, in sentences, or nothing. `mentions` has the rest."""
    ground, told = rules.terrain.get(name), []
    if ground and ground.rough:
        told.append("Rough ground: fast armies must stop here.")
    if ground and ground.garrison:
        units = listed(counted(count, title(kind)) for kind, count in ground.garrison.items())
        told.append(f"It starts with a garrison of {units}.")
    return " ".join(told)


def faction(rules: Rules, name: str) -> str:
    """What it starts with, in a sentence, or nothing. `mentions` has the rest."""
    extra = [f"{n} more {_plain(key)}" for key, n in rules.factions[name].start.items() if n]
    who = _faction(name)
    verb = "starts" if who.endswith(" faction") else "start"
    return f"T{who[1:]} {verb} with {listed(extra)}." if extra else ""


def mentions(rules: Rules, key: str, name: str) -> list[str]:
    """The sentence of each bonus, building and unit whose condition has `name` under `key`."""
    told = [
        *((each.when, bonus, k) for k, each in rules.bonuses.items()),
        *((each.only, building_only, k) for k, each in rules.buildings.items()),
        *((each.only, unit_only, k) for k, each in rules.units.items()),
    ]
    return [tell(rules, entry) for when, tell, entry in told if name in when.get(key, ())]


def bonus_sentence(rules: Json, name: str, entry: Json) -> RuleSentence:
    when, to, add = _Clauses("when", entry.get("when", {})), entry["to"], entry["add"]
    less = isinstance(add, int) and add < 0
    amount = abs(add) if less else add
    pers = [per for per, key in PER_KEYS.items() if when.names(key)]
    per = entry.get("per") if entry.get("per") in pers else ""
    targets = [each for each, keys in BONUS_KEYS.items() if set(when.given) <= set(keys)]

    def scale(text: str) -> list[Part]:
        return clause(" ", Blank("per", text, ["", *pers])) if pers else []

    levels = when.blank("building", title, "and")
    if to in ("income", "defence"):
        parts = ["Each Province", *clause(" of ", when.factions()), *when.ground()]
        parts += [] if per == "level" else clause(" with ", when.buildings("building"))
        if to == "income":
            change = Blank("add", f"{amount} {'less' if less else 'more'}")
            resource = Blank("resource", _plain(entry.get("resource", "")))
            parts += [" ", Blank("to", "gives", targets), " ", change, " ", resource, " a turn"]
        else:
            change = Blank("add", f"{'loses' if less else 'gains'} {amount}")
            parts += [" ", change, " ", Blank("to", "defence", targets)]
        parts += [*scale("for each level"), " of its ", levels] if per == "level" else scale("")
        return RuleSentence([*parts, *clause(", if its realm has ", when.buildings("owns")), "."])

    if per == "unit":
        parts = [when.blank("unit", _plural, "and"), *clause(" of ", when.factions())]
    else:
        parts = ["Armies", *clause(" of ", when.factions())]
        parts += clause(" with ", when.blank("unit", _one))
    change = Blank("add", f"{'lose' if less else 'gain'} {amount}")
    parts += [" ", change, " ", Blank("to", "attack" if to == "siege" else to, targets)]
    if per == "level":
        parts += [*scale("for each level"), " of the Province’s ", levels]
    else:
        parts += scale("each" if per else "")
    parts += _siege(when, per != "level") if to == "siege" else _battle(when, per != "level")
    return RuleSentence([*parts, *clause(", if their realm has ", when.buildings("owns")), "."])


def building_sentence(rules: Json, name: str, entry: Json) -> RuleSentence:
    return _only_sentence(f"{_plural(name)} can be built", entry)


def unit_sentence(rules: Json, name: str, entry: Json) -> RuleSentence:
    return _only_sentence(f"{_plural(name)} can be summoned", entry)


def victory_sentence(rules: Json, name: str, entry: Json) -> RuleSentence:
    share, turns, start = entry.get("share"), entry.get("turns") or 1, entry.get("round")
    places = [PLACES.get(seat, f"{seat}th") for seat in entry.get("seats", ())]
    portion = "every Province" if share == 100 else f"{share}% of the Provinces" if share else ""
    kinds, stock = entry.get("buildings", {}), entry.get("stock", {})
    land = Blank("share", portion), Blank("holds", _all(entry.get("holds", ())))
    wealth = (
        Blank("buildings", _all([_levels(rules, kind, n) for kind, n in kinds.items()])),
        Blank("stock", _all([f"{n} {_plain(resource)}" for resource, n in stock.items()])),
    )
    holding, having = (any(blank.text for blank in pair) for pair in (land, wealth))
    most = rules["game"]["max_seats"]
    seats = [seat for seat in PLACES if isinstance(most, str) or seat <= most]
    who = Blank("seats", listed(places, "or") if places else "", seats)
    lasting = Blank("turns", "" if turns == 1 else f"for {turns} turns in a row")
    since = Blank("round", f"round {start}" if start else "")

    parts = [*clause("The ", who, " player"), "" if places else "A realm", " wins by"]
    parts += _both(" holding ", *land, ", including " if share else "")
    parts += [", and" if land[1].text else " and"] if holding and having else []
    parts += _both(" having ", *wealth, " and " if len(kinds) + len(stock) < 3 else ", plus ")
    parts += [] if holding or having else [" surviving"]
    parts += clause(", " if (holding and having) or (share and land[1].text) else " ", lasting)
    if holding or having or lasting.text:
        parts += clause(", from ", since, " on")
    else:
        parts += clause(" until ", since)
    if rules["game"].get("teams") and (holding or kinds):
        parts.append(". Its allies’ Provinces count as its own")
    return RuleSentence([*parts, "."])


class _Clauses:
    """Makes the blanks of one condition."""

    def __init__(self, key: str, given: Condition) -> None:
        self._key, self.given = key, {each: names for each, names in given.items() if names}

    def names(self, key: str) -> list[str]:
        names = self.given.get(key, ())
        return [names] if isinstance(names, str) else list(dict.fromkeys(names))

    def blank(self, key: str, word: Callable[[str], str], last: str = "or") -> Blank:
        words = [word(name) for name in self.names(key)]
        return Blank(f"{self._key}.{key}", listed(words, last) if words else "")

    def factions(self) -> Blank:
        return self.blank("faction", _faction)

    def buildings(self, key: str) -> Blank:
        return self.blank(key, _one)

    def terrain(self) -> Blank:
        return self.blank("terrain", _plain)

    def preposition(self) -> str:
        first = [_plain(name) for name in self.names("terrain")[:1]]
        return "on" if first and first[0].casefold().endswith(_OPEN_GROUND) else "in"

    def ground(self) -> list[Part]:
        """The terrain as a place to be in: " on the plains"."""
        terrain = self.terrain()
        article = "" if terrain.text.casefold().startswith("the ") else "the "
        return clause(f" {self.preposition()} {article}", terrain)


def _siege(when: _Clauses, with_building: bool) -> list[Part]:
    place = _place(when, with_building, None)
    return [" when besieging" if str(RuleSentence(place)) else " in a siege", *place]


def _battle(when: _Clauses, with_building: bool) -> list[Part]:
    side = when.blank("side", lambda name: SIDES.get(name, name))
    land = when.blank("land", lambda name: LANDS.get(name, name))
    parts = [*clause(" against ", when.blank("against", _plural)), *clause(" when ", side)]
    if side.text or land.text:
        preposition = "" if side.text else f" {when.preposition()}"
        return [*parts, preposition, *_place(when, with_building, land)]
    return [*parts, land, *_location(when, with_building)]


def _place(when: _Clauses, with_building: bool, land: Blank | None) -> list[Part]:
    """The Province as the object of a verb: " foreign hills with a Castle"."""
    terrain = when.terrain()
    building = clause(" with ", when.buildings("building")) if with_building else []
    noun = " land" if land and land.text else " a Province" if len(building) > 1 else ""
    owner = clause(" ", land) if land else []
    return [*owner, *clause(" ", terrain), "" if terrain.text else noun, *building]


def _location(when: _Clauses, with_building: bool) -> list[Part]:
    """The Province as a place to be in: " in a Province on the plains with a Castle"."""
    building = clause(" with ", when.buildings("building")) if with_building else []
    return [" in a Province" if len(building) > 1 else "", *when.ground(), *building]


def _restriction(when: _Clauses) -> list[Part]:
    faction, owns = when.factions(), when.buildings("owns")
    place = _location(when, with_building=True)
    comma = "," if str(RuleSentence(place)) else ""
    having = ", once they have " if faction.text else f"{comma} by a realm with "
    return [*place, *clause(f"{comma} by ", faction), *clause(having, owns)]


def _only_sentence(subject: str, entry: Json) -> RuleSentence:
    when = _Clauses("only", entry.get("only", {}))
    reach = " only" if when.given else " on any terrain, by any realm"
    return RuleSentence([subject + reach, *_restriction(when), "."])


def _both(verb: str, first: Blank, second: Blank, between: str) -> list[Part]:
    return [*clause(verb, first), *clause(between if first.text else verb, second)]


def _all(items: Sequence[str]) -> str:
    return listed(items) if items else ""


def _levels(rules: Json, kind: str, count: object) -> str:
    if count == 1:
        return _one(kind)
    single = (rules["buildings"].get(kind) or {}).get("max_level", 1) == 1
    return f"{count} {_plural(kind)}" if single else f"{count} levels of {_plural(kind)}"


def _faction(name: str) -> str:
    """With its article. "The Rome" would be wrong, so a singular name is called a faction."""
    called = title(name).removeprefix("The ")
    return f"the {called}" if plural(called) == called else f"the {called} faction"


def _plain(name: str) -> str:
    return name.replace("_", " ")


def _one(name: str) -> str:
    return a(title(name) or name)


def _plural(name: str) -> str:
    return plural(title(name) or name)
