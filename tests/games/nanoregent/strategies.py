"""Tables and positions for the tests of NanoRegent's bots."""

from collections import Counter

import crownlands
from crownlands.lab.run.executor import GameExecutor, results
from crownlands.lab.run.plan import plan_for

SEATS = ("red", "blue", "green", "gold", "white", "black", "grey", "rose")
HOUSE_RULES = {
    "slow income": {"renew": {"interval": 3, "relief": 4, "cross": False, "shifts": 2}},
    "nothing taken": {"edicts": {"takes": [], "holdings": []}},
    "small edicts": {"edicts": {"max_points": 3, "per_month": 3}},
    "loose Aspects": {"aspects": {"foreign": "opponent", "max": 0, "lock_imposed": False}},
    "other prices": {"price": {"failure": "withdraw", "extra_burn": True, "city_separate": False}},
    "no prices": {"price": {"stat": 0, "territory": 0, "create": 0, "oppose": 0, "withdraw": 0}},
    "other dice": {
        "roll": {
            "ties": "defender",
            "difficulty": 2,
            "defender_rolls": False,
            "defence_used": False,
            "consolation": [4, 999],
        }
    },
    "renamed Stats": {"setup": {"stats": ["faith", "sea_power"], "holding_points": 8}},
    "short text": {"table": {"name_length": 20, "title_length": 20, "text_length": 20, "gm": True}},
    "dear land": {"price": {"territory": 5, "resources": 1, "city_resources": 0, "increase": 2}},
    "no dice": {"roll": {"dice": 0}, "edicts": {"per_month": 1, "max_points": 1}},
    "nothing to start with": {"setup": {"stat_points": 0, "holding_points": 0, "aspect_points": 0}},
    "no score": {"score": {"stat": 0, "territory": 0, "cities": 0, "resources": 0}},
}
REALM = {"stats": {"might": 6, "commerce": 6}, "territory": 2, "cities": [1, 2]}


def bot(level="normal", seed=0):
    return crownlands.bot("nanoregent", level, seed=seed)


def position(*moves, rules=None, **countries):
    record = {"format": 1, "game": "nanoregent", "seats": list(countries), "rules": rules or {}}
    return crownlands.load(record | {"position": {"countries": countries}, "moves": list(moves)})


def declare(seat, *edicts):
    return {"by": seat, "do": "declare", "edicts": list(edicts)}


def invasion(target, **points):
    return {"title": "Invade", "points": points, "outcome": "territory", "target": target}


def invaded(might, *moves):
    """Red has revealed an invasion of blue, which has 16 points in reserve."""
    return position(
        declare("red", invasion("blue", might=might)),
        declare("blue"),
        {"by": "red", "do": "reveal"},
        *moves,
        red={"name": "Ardent", "stats": {"might": 30}},
        blue=REALM | {"name": "Brume"},
    )


def opposed(might, defence):
    return invaded(might, {"by": "blue", "do": "oppose", "points": defence})


def react(match, players):
    for seat, player in players.items():
        while seat not in match.awaiting and (move := player.react(match.seen_by(seat))):
            match.play(move)


def played(levels, seed, *, talking=False, **options):
    match, players = seated(levels, seed, **options)
    while not match.over:
        step(match, players)
        if talking:
            react(match, players)
    return match


def seated(levels, seed, **options):
    """A 12-month match, and a bot for each seat."""
    options["rules"] = {"end": {"months": 12}, **options.get("rules", {})}
    match = crownlands.new_match("nanoregent", SEATS[: len(levels)], seed=seed, **options)
    seeds = range(seed * len(SEATS), (seed + 1) * len(SEATS))
    return match, dict(zip(match.seats, map(bot, levels, seeds), strict=True))


def step(match, players):
    seat = match.awaiting[0]
    if seat == "dice":
        match.roll()
    else:
        match.play(players[seat].choose(match.seen_by(seat)))


def playtest(levels, games, rules=None):
    """The first bot's wins, as it takes each seat in turn, and how often it used each outcome."""
    wins, uses = 0, Counter()
    for (game,) in results(
        [plan_for("nanoregent", bots=levels, rules=rules)], games, GameExecutor()
    ):
        assert game.status == "finished", game.error
        wins += game.wins[game.number % len(levels)]
        uses.update(game.uses[game.number % len(levels)])
    return wins, uses


def comparable(countries):
    """The numbers of the bots' models of countries, but for the ceilings, which they guess."""
    pools = ("stats", "aspects", "banes", "territory", "cities", "resources")
    return {seat: {p: getattr(each, p) for p in pools} for seat, each in countries.items()}
