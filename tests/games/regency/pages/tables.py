"""A small war for Regency's page tests.

a ─ b ─ c      Red holds a and b, and blue holds c, e and f. Nobody holds d.
│   │   │      Red's army is in b, and blue's in e.
d   e ─ f
"""

WITH_GM = {"nanoregent": {"table": {"gm": True}}}
STATS = {"might": 3, "commerce": 3, "science": 3, "diplomacy": 3}
MARCHES = {
    "map": {
        "borders": [["a", "b"], ["b", "c"], ["a", "d"], ["b", "e"], ["c", "f"], ["e", "f"]],
    },
    "position": {
        "countries": {
            "red": {"name": "Redland", "stats": STATS, "aspects": {"Proud": 2}},
            "blue": {"stats": {"might": 4}},
        },
        "realms": {"red": {"gold": 8, "wood": 5}},
        "provinces": {
            "a": {"owner": "red", "buildings": {"castle": 1}},
            "b": {"owner": "red", "army": {"owner": "red", "units": {"warrior": 4}}},
            "c": {"owner": "blue"},
            "e": {"owner": "blue", "army": {"owner": "blue", "units": {"warrior": 4}}},
            "f": {"owner": "blue", "buildings": {"castle": 1}},
        },
    },
}
