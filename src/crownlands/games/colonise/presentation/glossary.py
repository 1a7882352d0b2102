"""Each value of a Colonise ruleset, in plain words."""

from collections.abc import Iterable

from msgspec.structs import asdict

from crownlands.core.glossary import PROVINCES, Chapter, Founding, Glossary, Term
from crownlands.core.maps.board import TERRAINS
from crownlands.core.shapes import Json
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.founding import founders
from crownlands.games.colonise.engine.loops import free_loops
from crownlands.games.colonise.engine.references import BONUS_KEYS, PER_KEYS, PLACE_KEYS
from crownlands.games.colonise.engine.ruleset import MAX_SPEED, Building, read_rules
from crownlands.games.colonise.presentation import icons, sentences
from crownlands.games.colonise.presentation.cautions import dead_rules
from crownlands.games.colonise.presentation.effects import WORDINGS

_NO_LIMIT = {0: "no limit"}
_ICON = Term(
    "Icon", "Its picture on the map, on cards and on paper.", unset="", words={"": "automatic"}
)
_TEXT = Term("Description", "A line for the players to read. It has no effect.", unset="")
_GROUND = {name: name.capitalize() for name in TERRAINS}


def _condition(table: str, keys: Iterable[str]) -> dict[str, Term]:
    """The blanks of a condition. Each is a list, of which any one name will do."""
    terms = {
        "terrain": Term("Terrain", "The Province has one of these.", "", _GROUND, "terrain"),
        "building": Term("Building there", "One of these stands in it.", names="buildings"),
        "owns": Term("Building anywhere", "The realm has one of these.", names="buildings"),
        "faction": Term("Faction", "The realm is one of these.", names="factions"),
        "unit": Term("Unit", "The army has one of these.", names="units"),
        "against": Term("Enemy unit", "The opposing army has one of these.", names="units"),
        "side": Term("Side", "The army is on one of these sides.", words=sentences.SIDES),
        "land": Term("Whose land", "Foreign land is any other realm’s.", words=sentences.LANDS),
    }
    return {f"{table}.{key}": terms[key]._replace(rule="C15.1", unset=[]) for key in keys}


_BUILDING = asdict(Building(cost={"wood": 2, "stone": 2}, turns=1))
_BUILDINGS = Chapter(
    "Buildings",
    "castle",
    {
        "cost": Term(
            "Cost", "Paid to start it. An upgrade costs this times its level.", "C4.1", {}, "start"
        ),
        "turns": Term("Turns to build", "Its Province starts nothing else meanwhile.", "C4.3"),
        "max_level": Term("Top level", "Upgrades cannot take it higher.", "C4.6"),
        "requires": Term(
            "Requires", "Must stand in the Province first.", "C4.4", {"": "nothing"}, "buildings"
        ),
        **{effect: wording.term for effect, wording in WORDINGS.items()},
        "limit": Term("Limit", "The most that a realm may build.", "C18.2", _NO_LIMIT, unset=0),
        "icon": _ICON,
    },
    kinds="buildings",
    new={"building": {k: v for k, v in _BUILDING.items() if k not in ("limit", "icon", "only")}},
    icons=icons.BUILDINGS,
    blanks=_condition("only", PLACE_KEYS),
    sentence=sentences.building_sentence,
)

_UNIT = {"cost": {"gold": 3, "food": 1}, "attack": 0, "defence": 0, "limit": 0}
_UNITS = Chapter(
    "Units and heroes",
    "swords",
    {
        "role": Term(
            "Role",
            "Troops fight, Heroes improve an army, and Settlers claim land.",
            "C5.1",
            {"troop": "troop", "hero": "hero", "settler": "settler"},
        ),
        "cost": Term("Cost", "Paid for each one that is summoned.", "C5.1", names="start"),
        "attack": Term("Attack", "What each adds to its army’s attack in a siege.", "C5.4"),
        "defence": Term("Defence", "What each adds to its army’s strength when attacked.", "C8.5"),
        "limit": Term("Limit", "The most that a realm may have at a time.", "C5.3", _NO_LIMIT),
        "speed": Term(
            "Speed",
            f"The borders that it may cross in a turn, up to {MAX_SPEED}.",
            "C18.3",
            unset=1,
        ),
        "upkeep": Term(
            "Upkeep",
            "Paid for each one every turn, or troops desert.",
            "C18.5",
            {},
            "start",
            unset={},
        ),
        "icon": _ICON,
    },
    kinds="units",
    new={
        "troop": {"role": "troop", **_UNIT, "cost": {"gold": 4, "food": 3}, "attack": 3},
        "hero": {"role": "hero", **_UNIT, "attack": 2, "limit": 1},
        "settler": {"role": "settler", **_UNIT},
    },
    icons=icons.UNITS,
    blanks=_condition("only", PLACE_KEYS),
    sentence=sentences.unit_sentence,
)

_PROBLEMS = Chapter(
    "Problems",
    "cloud-lightning",
    {
        "faces": Term("Strikes on", "The faces of the die that bring it, such as 4, 5.", "C3.1"),
        "lose_one_in": Term(
            "Takes one in",
            "The share that is lost, rounded down: 4 is a quarter, and 1 is all.",
            "C3.1",
            {"troops": "troops"},
            "start",
        ),
        "gain": Term("Gives", "Good fortune, after any losses.", "C18.7", {}, "start", unset={}),
    },
    kinds="problems",
    new={"problem": {"faces": [4], "lose_one_in": {"food": 4}}},
    icons=icons.PROBLEMS,
)

_TERRAIN = Chapter(
    "Terrain",
    "mountain",
    {
        "rough": Term("Rough", "A fast army cannot pass through it.", "C18.3", unset=False),
        "garrison": Term(
            "Garrison", "Guards each such Province until beaten.", "C16.3", {}, "units", unset={}
        ),
        "look": Term(
            "Drawn like", "How the map shows it.", "C16.2", {"": "automatic", **_GROUND}, unset=""
        ),
    },
    kinds="terrain",
    new={"terrain": {}},
    about="Add a kind of land, and paint it in the Map tab. Plains, forest, hills, mountains and "
    "marsh are always there: add one of those to make it rough or guarded.",
    known=TERRAINS,
    painted=True,
    icons=icons.TERRAIN,
)

_TARGETS = {
    "strength": "an army’s strength in battle",
    "siege": "an army’s attack in a siege",
    "defence": "a Province’s defence",
    "income": "a Province’s income",
}
_SCALES = {"": "once", "unit": "for each such unit", "level": "for each level of the building"}


def _tidy_bonus(rules: Json, bonus: Json) -> Json:
    """Only income has a resource, and `per` needs something to count."""
    tidied = {key: value for key, value in bonus.items() if key not in ("resource", "per")}
    if bonus["to"] == "income":
        tidied["resource"] = bonus.get("resource") or next(iter(rules["start"]))
    if PER_KEYS.get(bonus.get("per", "")) in bonus.get("when", {}):
        tidied["per"] = bonus["per"]
    return tidied


_BONUSES = Chapter(
    "Bonuses",
    "sparkles",
    {},
    kinds="bonuses",
    new={"bonus": {"to": "strength", "add": 1}},
    about="Change a strength, a siege attack, a defence or an income, on your own conditions: "
    "“Knights gain 1 strength each when invading plains.”",
    blanks={
        "to": Term(
            "What it changes", "Only those that suit its conditions are offered.", "C17.1", _TARGETS
        ),
        "add": Term("Amount", "A number below 0 makes it a penalty.", "C17.1"),
        "resource": Term("Resource", "The income that it changes.", "C17.3", {}, "start", unset=""),
        "per": Term("How often", "It may count more than once.", "C17.2", _SCALES, unset=""),
        **_condition("when", BONUS_KEYS["strength"]),
    },
    sentence=sentences.bonus_sentence,
    tidy=_tidy_bonus,
)

_FACTIONS = Chapter(
    "Factions",
    "banner",
    {
        "start": Term("Extra stock", "Gained as it founds.", "C19.1", {}, "start", unset={}),
        "text": _TEXT,
        "icon": _ICON,
    },
    kinds="factions",
    new={"faction": {}},
    about="Each realm chooses one as it founds. Name it in a bonus, a unit or a building to give "
    "it powers of its own.",
    icons=icons.FACTIONS,
)

_VICTORIES = Chapter(
    "Victories",
    "trophy",
    {"text": _TEXT},
    kinds="victory",
    new={"victory": {"share": 60}},
    about="Add a way to win besides conquest: by land, buildings, wealth or endurance.",
    blanks={
        "share": Term(
            "Share of the land", "Per cent, not counting the besieged.", "C20.1", unset=0
        ),
        "holds": Term(
            "Named Provinces",
            "It needs all of these, unbesieged.",
            "C20.1",
            {},
            PROVINCES,
            unset=[],
        ),
        "buildings": Term(
            "Buildings", "Levels, added up over the realm.", "C20.1", {}, "buildings", unset={}
        ),
        "stock": Term("Stock", "It needs at least this much.", "C20.1", {}, "start", unset={}),
        "turns": Term("Turns in a row", "So that rivals have time to answer.", "C20.2", unset=1),
        "round": Term("First round", "It cannot be met before this round.", "C20.1", unset=0),
        "seats": Term(
            "Players",
            "Only these may win by it, by turn order.",
            "C20.1",
            sentences.PLACES,
            unset=[],
            by_seat=True,
        ),
    },
    sentence=sentences.victory_sentence,
)

_GAME = Chapter(
    "The game",
    "crown",
    {
        "game.min_seats": Term("Fewest players", "A table needs this many realms.", "C1.1"),
        "game.max_seats": Term("Most players", "A table seats no more than this.", "C1.1"),
        "game.die": Term("Sides of the die", "It is rolled each turn for a problem.", "C2.1"),
        "game.round_limit": Term(
            "Round limit", "After this round, most Provinces wins.", "C12.1", _NO_LIMIT
        ),
        "game.teams": Term(
            "Teams",
            "Seats are dealt into this many teams in turn, and win together.",
            "C19.2",
            {0: "no teams", 2: "two teams"},
            unset=0,
        ),
        "setup.building": Term(
            "First building", "It stands free in each first Province.", "C1.2", {}, "buildings"
        ),
        "setup.spacing": Term(
            "Space between realms", "The fewest borders between first Provinces.", "C1.3"
        ),
        "setup.reverse": Term(
            "Last seat founds first", "Otherwise realms are founded in turn order.", "C1.2"
        ),
    },
)

_RESOURCES = Chapter(
    "Resources",
    "coins",
    {
        "start": Term(
            "Starting stock", "What each realm begins with.", "C1.4", {}, "start", "resource"
        ),
        "setup.late_bonus": Term(
            "Bonus for moving later", "Gained once for each earlier seat.", "C1.4", {}, "start"
        ),
        "tax": Term("Tax", "What each Province pays each turn.", "C2.2", names="start"),
    },
)

_PRICES = Chapter(
    "Goods for sale",
    "scale",
    {"": Term("Price", "What one of it costs to buy.", "C2.4", names="start")},
    kinds="prices",
    new={"resource for sale": {"gold": 3}},
    icons=icons.RESOURCES,
)

_WAR = Chapter(
    "Battles and sieges",
    "shield",
    {
        "battle.compare": Term(
            "Battles compare",
            "What makes one army stronger than another.",
            "C8.1",
            {"troops": "numbers of troops", "attack": "attack"},
        ),
        "battle.loss_percent": Term(
            "Battle losses, per cent", "The troops that a beaten invader loses.", "C7.1"
        ),
        "siege.loss_percent": Term(
            "Siege losses, per cent", "The troops that too weak a besieger loses.", "C7.1"
        ),
        "siege.fortified_turns": Term(
            "Siege of a fortified Province", "The turns for which it must be held.", "C9.4"
        ),
        "siege.open_turns": Term(
            "Siege of an open Province", "The turns that it takes with no defence.", "C9.4"
        ),
        "siege.cuts_off": Term(
            "Sieges cut off", "A besieged Province cannot earn, build or upgrade.", "C9.7"
        ),
        "battle.winner_loss_percent": Term(
            "Winner’s losses, per cent", "Of the troops that the loser lost.", "C18.6", unset=0
        ),
        "game.desertion_percent": Term(
            "Desertion, per cent", "What each army loses if upkeep goes unpaid.", "C18.5", unset=25
        ),
    },
)


def _founding(engine: Colonise) -> Founding:
    return Founding(founders(engine.field), engine.field.rules.setup.spacing)


_SYSTEM = (_TERRAIN, _BONUSES, _FACTIONS, _VICTORIES)

GLOSSARY = Glossary(
    (_UNITS, _BUILDINGS, _PROBLEMS, _RESOURCES, _PRICES, _WAR, _GAME, *_SYSTEM),
    loops=free_loops,
    dead=lambda rules, board: dead_rules(read_rules(rules), board),
    length="game.round_limit",
    founding=_founding,
)
