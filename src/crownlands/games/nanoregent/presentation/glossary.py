"""Each value of a NanoRegent ruleset, in plain words."""

from crownlands.core.glossary import Chapter, Glossary, Term
from crownlands.games.nanoregent.engine.ruleset import HOLDINGS
from crownlands.games.nanoregent.presentation.timeline import timeline_chapter

_NO_LIMIT = {0: "no limit"}
_LAND = {"territory": "Territory", "resources": "Resources"}

_RENEWAL = {
    "renew.interval": Term("Months between a City’s payments", "How often each City pays."),
    "renew.income": Term("A City’s income", "The Stat points that it pays each time."),
    "renew.relief": Term(
        "Relief", "A country with fewer Stat points gains 1 more a month.", words={0: "none"}
    ),
    "renew.shifts": Term("Shifts a month", "Points that a country may move between its pools."),
    "renew.cross": Term("Shifts may cross", "A point may move between a Stat and an Aspect."),
}
_EDICTS = {
    "edicts.per_month": Term("Edicts a month", "The most that a country may declare."),
    "edicts.max_points": Term(
        "Most points on an Edict", "The same holds for a defence.", words=_NO_LIMIT
    ),
    "edicts.holdings": Term(
        "Holdings that may be allocated",
        "They count towards a roll, and can burn.",
        words={**_LAND, "cities": "Cities"},
    ),
    "edicts.takes": Term(
        "Gains taken from the target", "The target loses what the Edict gains.", words=_LAND
    ),
    "edicts.changes": Term(
        "Changes on an Edict of one’s own design",
        "The most that one may make. They allow sabotage, gifts and the like.",
        "N14.1",
        words={0: "none"},
        unset=0,
    ),
    "edicts.pledges": Term(
        "Pledges a month",
        "Secret promises of points, which another country may call on in its defence.",
        "N15.1",
        words={0: "none"},
        unset=0,
    ),
}
_PRICES = {
    "price.stat": Term("Price of a Stat point", "The points burned to gain one."),
    "price.territory": Term("Price of a Territory", "The points burned to gain one."),
    "price.resources": Term("Price of a Resource", "The points burned to gain one."),
    "price.cities": Term("Price of a City", "The points burned, besides its Resources."),
    "price.city_resources": Term("Resources for a City", "They are allocated, and burned."),
    "price.city_separate": Term(
        "A City needs different pools", "Its other points come from a pool each."
    ),
    "price.create": Term("Price of a new Aspect", "The Stat points burned to create one."),
    "price.increase": Term("Price of increasing an Aspect", "The points burned to add to one."),
    "price.story": Term("Price of shaping the story", "For an outcome that changes no number."),
    "price.oppose": Term("Price of opposing", "The points that a defence burns."),
    "price.withdraw": Term("Price of withdrawing", "What a withdrawn or lapsed Edict burns."),
    "price.failure": Term(
        "A failed Edict burns",
        "What the declarer pays for losing the roll.",
        words={"full": "its full price", "withdraw": "as if withdrawn"},
    ),
    "price.extra_burn": Term("Extra burning", "A declarer may burn more than the price."),
}
_ROLLS = {
    "roll.dice": Term("Fate dice", "Each adds −1, 0 or +1 to a total."),
    "roll.defender_rolls": Term("The defender rolls", "Otherwise a defence is its points alone."),
    "roll.difficulty": Term("Difficulty", "What an unopposed Edict must reach."),
    "roll.ties": Term(
        "Ties go to",
        "Who wins when the totals are equal.",
        words={"declarer": "the declarer", "defender": "the defender"},
    ),
    "roll.consolation": Term(
        "Margins that earn a free Aspect", "The least and the most by which its loser lost."
    ),
    "roll.defence_used": Term(
        "Defending uses points up", "Otherwise they may defend again that month."
    ),
}
_ASPECTS = {
    "aspects.max": Term("Aspect ceiling", "No gain takes an Aspect higher.", words={0: "none"}),
    "aspects.create": Term("Points in a new Aspect", "What it holds when it is created."),
    "aspects.increase": Term("Points from an increase", "What an increased Aspect gains."),
    "aspects.foreign": Term(
        "Aspects that may be used",
        "Whose Aspects a country may allocate, besides its own.",
        words={"any": "anyone’s", "opponent": "its opponent’s"},
    ),
    "aspects.lock_imposed": Term(
        "Imposed Aspects are locked", "No point shifts into or out of one that a rival made."
    ),
    "aspects.world": Term(
        "The world has Aspects",
        "Any country may create them, increase them and use them.",
        "N16.1",
        unset=False,
    ),
}
_SETUP = {
    "setup.stats": Term("The Stats", "Their names, parted by commas."),
    "setup.stat_points": Term("Stat points at the start", "Shared among a country’s Stats."),
    "setup.holding_points": Term(
        "Holding points at the start", "Shared among Territory, Cities and Resources."
    ),
    "setup.aspect_points": Term("Aspect points at the start", "Shared among its Aspects."),
    "setup.aspect_max": Term("Largest Aspect at the start", "The most points in any one."),
}
_END = {
    "end.months": Term("Months in a game", "It is over after the last.", words=_NO_LIMIT),
    "end.scored": Term("The top score wins", "Otherwise nobody wins."),
    "score.stat": Term("Score for a Stat point", "Unplaced income scores the same."),
    "score.territory": Term("Score for a Territory", "For each one held at the end."),
    "score.cities": Term("Score for a City", "For each one held at the end."),
    "score.resources": Term("Score for a Resource", "For each one held at the end."),
    "score.aspect": Term("Score for an Aspect point", "Anyone may burn them, and some are curses."),
}
_TABLE = {
    "table.min_seats": Term("Fewest players", "A table needs this many countries."),
    "table.max_seats": Term("Most players", "A table seats no more than this."),
    "table.gm": Term("A game master", "One more person, who sees every Edict."),
    "table.name_length": Term("Longest name", "Characters in a country’s or an Aspect’s name."),
    "table.title_length": Term("Longest title", "Characters in an Edict’s title."),
    "table.text_length": Term("Longest text", "Characters in an Edict’s text, or in its story."),
}

GLOSSARY = Glossary(
    (
        Chapter("Renewal", "sprout", _RENEWAL),
        Chapter("Edicts", "scroll-text", _EDICTS),
        Chapter("Prices", "flame", _PRICES),
        Chapter("Rolls", "dices", _ROLLS),
        Chapter("Aspects", "feather", _ASPECTS),
        Chapter("Founding a country", "flag", _SETUP),
        Chapter("The end", "crown", _END),
        Chapter("The table", "users", _TABLE),
        timeline_chapter(HOLDINGS),
    ),
    length="end.months",
)
