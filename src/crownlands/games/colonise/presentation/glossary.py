"""Each value of a Colonise ruleset, in plain words."""

from msgspec.structs import asdict

from crownlands.core.glossary import Chapter, Founding, Glossary, Term
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.founding import founders
from crownlands.games.colonise.engine.loops import free_loops
from crownlands.games.colonise.engine.ruleset import Building
from crownlands.games.colonise.presentation.effects import WORDINGS

ICONS = {
    "gold": "coins",
    "food": "wheat",
    "wood": "axe",
    "stone": "pickaxe",
    "iron": "anvil",
    "castle": "castle",
    "library": "book-open",
    "walls": "brick-wall",
    "barracks": "tent",
    "farm": "wheat",
    "mine": "pickaxe",
    "woodcutter": "axe",
    "market": "store",
    "warrior": "sword",
    "archer": "target",
    "settler": "flag",
    "lord": "crown",
    "marshal": "shield",
    "plague": "skull",
    "bandits": "venetian-mask",
}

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
    },
    kinds="buildings",
    new={"building": asdict(Building(cost={"wood": 2, "stone": 2}, turns=1))},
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
        "limit": Term(
            "Limit", "The most that a realm may have at a time.", "C5.3", {0: "no limit"}
        ),
    },
    kinds="units",
    new={
        "troop": {"role": "troop", **_UNIT, "cost": {"gold": 4, "food": 3}, "attack": 3},
        "hero": {"role": "hero", **_UNIT, "attack": 2, "limit": 1},
        "settler": {"role": "settler", **_UNIT},
    },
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
    },
    kinds="problems",
    new={"problem": {"faces": [4], "lose_one_in": {"food": 4}}},
)

_GAME = Chapter(
    "The game",
    "crown",
    {
        "game.min_seats": Term("Fewest players", "A table needs this many realms.", "C1.1"),
        "game.max_seats": Term("Most players", "A table seats no more than this.", "C1.1"),
        "game.die": Term("Sides of the die", "It is rolled each turn for a problem.", "C2.1"),
        "game.round_limit": Term(
            "Round limit", "After this round, most Provinces wins.", "C12.1", {0: "no limit"}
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
    },
)


def _founding(engine: Colonise) -> Founding:
    return Founding(founders(engine.field), engine.field.rules.setup.spacing)


GLOSSARY = Glossary(
    (_UNITS, _BUILDINGS, _PROBLEMS, _RESOURCES, _PRICES, _WAR, _GAME),
    icons=ICONS,
    loops=free_loops,
    length="game.round_limit",
    founding=_founding,
)
