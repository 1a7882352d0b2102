"""The icons that Colonise offers for each kind of thing, and the names that they suit."""

from crownlands.core.icon_sets import IconSet

_BEASTS = {
    "horse": "horse steppe nomad",
    "lion": "lion",
    "wolf": "wolf hound",
    "bear": "bear",
    "stag": "stag deer elk",
    "boar": "boar",
    "eagle": "eagle hawk falcon raven griffin empire",
    "dragon": "dragon wyrm drake",
    "serpent": "serpent snake viper",
    "elephant": "elephant mammoth",
}

RESOURCES = IconSet(
    {
        "coins": "gold silver coin money",
        "wheat": "food grain",
        "axe": "wood timber",
        "pickaxe": "stone ore",
        "anvil": "iron steel",
        "horse": "horse",
        "sparkles": "mana magic faith",
        "scroll": "knowledge lore science culture",
    },
    ("gem", "package", "droplet", "leaf", "flame", "shell"),
)

BUILDINGS = IconSet(
    {
        "castle": "castle keep citadel fortress stronghold",
        "tower": "tower watchtower fort outpost",
        "brick-wall": "wall",
        "gatehouse": "gate gatehouse rampart bastion",
        "fence": "palisade stockade pasture",
        "tent": "barracks camp",
        "stables": "stable",
        "catapult": "arsenal",
        "anvil": "forge smithy foundry armoury blacksmith",
        "hammer": "workshop shed",
        "wheat": "farm field",
        "windmill": "mill windmill",
        "warehouse": "granary barn storehouse",
        "pickaxe": "mine quarry shaft",
        "axe": "woodcutter sawmill",
        "store": "market bazaar",
        "coins": "bank mint treasury",
        "scale": "court guild guildhall",
        "anchor": "harbour harbor port dock shipyard",
        "droplet": "well oasis aqueduct",
        "book-open": "library",
        "school": "school university academy",
        "landmark": "temple shrine",
        "church": "church cathedral abbey monastery chapel",
        "wonder": "wonder monument",
        "crown": "palace throne capital",
        "house": "house village town inn",
        "heart-pulse": "hospital infirmary",
        "flame": "beacon",
        "banner": "banner",
    },
    ("landmark", "church", "warehouse", "school", "tower", "house", "windmill"),
)

UNITS = IconSet(
    {
        "sword": "warrior",
        "swords": "swordsman soldier infantry mercenary",
        "target": "archer",
        "bow-arrow": "bowman longbowman crossbowman ranger",
        "pikes": "pikeman spearman halberdier pike spear militia",
        "axe": "axeman raider berserker barbarian",
        "helm": "knight paladin champion",
        "rider": "rider cavalry horseman lancer hussar",
        "catapult": "catapult trebuchet ballista cannon ram artillery",
        "sailboat": "ship galley longship boat fleet",
        "shield": "marshal",
        "shield-half": "guard guardian sentry",
        "crown": "lord king queen prince",
        "banner": "general captain herald banner",
        "flag": "settler pioneer colonist",
        "footprints": "scout explorer",
        "venetian-mask": "spy assassin bandit",
        "wand-sparkles": "wizard mage witch",
        "hammer": "engineer sapper",
        **_BEASTS,
    },
    ("shield-half", "swords", "hammer", "star", "feather", "footprints"),
)

FACTIONS = IconSet(
    {
        **_BEASTS,
        "mountain": "highlander mountain hill dwarf",
        "trees": "forester forest wood elf",
        "coins": "merchant trader guild",
        "sailboat": "sea viking pirate islander mariner",
        "wheat": "farmer peasant",
        "hammer": "builder mason smith",
        "book-open": "scholar sage",
        "swords": "raider horde warlord",
        "sun": "sun desert",
        "moon": "moon night",
        "flame": "fire zealot",
        "banner": "banner",
    },
    ("lion", "eagle", "wolf", "stag", "bear", "boar", "dragon", "serpent"),
)

PROBLEMS = IconSet(
    {
        "skull": "plague",
        "venetian-mask": "bandit",
        "wheat": "harvest",
        "flame": "fire",
        "sun": "drought",
        "snowflake": "winter frost",
    },
    ("cloud-lightning",),
)

TERRAIN = IconSet(
    {
        "sprout": "plain",
        "trees": "forest wood jungle",
        "mountain": "hill",
        "mountain-snow": "mountain",
        "droplets": "marsh swamp",
        "sun": "desert",
        "landmark": "ruin",
        "snowflake": "tundra ice",
    },
    ("map",),
)
