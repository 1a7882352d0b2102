"""Small positions for tests of tables and pages."""

LINE = {"borders": [["a", "b"], ["b", "c"]]}

FACING = {
    "map": LINE,
    "position": {
        "provinces": {
            "a": {"owner": "red", "buildings": {"castle": 1}},
            "c": {"owner": "blue", "buildings": {"castle": 1}},
        }
    },
}
