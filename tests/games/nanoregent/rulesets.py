"""Rulesets that open NanoRegent up (chapters 14 to 17), with other keys drawn at random."""

from random import Random

SAGA = {"edicts": {"changes": 3, "pledges": 1}, "aspects": {"world": True}}
STATS = ["might", "commerce", "science", "diplomacy"]


def draw(seed, months=3, *, holdings=True):
    """The same seed gives the same rules. Regency needs `holdings=False`."""
    rng = Random(seed)

    def maybe(chance, **keys):
        return {key: value for key, value in keys.items() if rng.random() < chance}

    def change():
        pools = [*STATS, *["territory", "cities", "resources"] * holdings]
        amount = rng.choice([-3, -1, 1, 2])
        if rng.random() < 0.4:
            return {
                "pool": rng.choice([":Long Winter", "red:Plague", "ghost:Lost"]),
                "amount": amount,
            }
        return {"pool": rng.choice(pools), "amount": amount} | maybe(0.5, country="blue")

    def event():
        changes = [change() for _ in range(rng.randint(0, 3))]
        planned = {"month": rng.randint(1, months), "title": "A comet"}
        return planned | maybe(0.7, text="It hung for nine nights.", changes=changes)

    edicts = {"changes": rng.randint(1, 4), "pledges": rng.randint(1, 2)}
    prices = {key: rng.randint(0, 3) for key in ("stat", "territory", "increase", "oppose")}
    return {
        "table": maybe(0.4, gm=True),
        "edicts": edicts | maybe(0.25, max_points=4, holdings=[], takes=["resources"]),
        "aspects": {"world": True} | maybe(0.25, foreign="opponent", max=0),
        "price": maybe(0.25, **prices),
        "roll": maybe(0.25, defence_used=False),
        "timeline": {f"omen_{n}": event() for n in range(rng.randint(0, 3))},
    } | ({"end": {"months": months}} if holdings else {})
