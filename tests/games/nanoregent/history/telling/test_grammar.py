"""Any name that a player could type reads as English, and bots' words fit what they did."""

import re

import pytest

import crownlands
from crownlands.core.events import Event
from crownlands.games.nanoregent.bots.text import stories, titles
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.games.regency.bots.text import stories as decrees
from crownlands.games.regency.presentation.phrases import PHRASES
from tests.games.nanoregent.history.telling.games import Game
from tests.games.nanoregent.rulesets import SAGA

VOICE = Voice({"red": "the Netherlands", "blue": "Halvard"}, "spectator")


def lines(value):
    if isinstance(value, str):
        return [value]
    return [
        line
        for each in (value.values() if isinstance(value, dict) else value)
        for line in lines(each)
    ]


def test_no_line_depends_on_the_grammar_of_a_name():
    told = [v for m in (stories, titles, decrees) for k, v in vars(m).items() if k.isupper()]
    name = r"\{(country|rival|r?[ab]|friends|winners)(:\*)?\}"
    for line in lines([*told, PHRASES]):
        # After "of" and the like, the name is not the verb's subject.
        assert not re.search(
            rf"(^|[,.:] |\b(and|but|that) ){name} (is|has|was|does|\w+[^su]s)\b", line
        )
        assert not re.search(rf"{name}’s|\. {name}", line)
        assert not re.search(r"(?<!“)\{aspect\}", line), line


def settled(changes, **edict):
    return {"entry": {"edict": edict}, "changes": changes}


def change(country, pool, amount):
    return {"country": country, "pool": pool, "amount": amount}


def test_an_aspect_is_quoted_and_counted_in_points():
    made = settled([["blue", "blue:Good Roads", 1]], outcome="create")
    assert VOICE.effects(made) == "Halvard gained the Aspect “Good Roads”."
    raised = settled([["red", "red:Free Towns", 2]], outcome="increase")
    assert VOICE.effects(raised) == "The Netherlands’ Aspect “Free Towns” rose by 2."
    points = {"might": 2, "ships": 1, "blue:We Never Forget": 2, ":Winter": 1}
    assert VOICE.points(points, "red") == (
        "2 Might, 1 point of Ships, 2 points of Halvard’s “We Never Forget”"
        " and 1 point of the world’s “Winter”"
    )


@pytest.mark.parametrize(
    ("changes", "aim"),
    [
        ([("blue", "might", -1)], "deprive Halvard of 1 Might"),
        ([("red", "resources", -1), ("blue", "resources", 1)], "give 1 Resource to Halvard"),
        ([("blue", "territory", -1), ("red", "territory", 1)], "take 1 Territory from Halvard"),
        (
            [("red", "red:Poor", -1), ("red", "science", 1)],
            "weaken the Aspect “Poor” and gain 1 Science",
        ),
    ],
)
def test_changes_are_told_as_things_to_do(changes, aim):
    edict = {"outcome": "custom", "target": "blue", "changes": [change(*each) for each in changes]}
    assert VOICE.aim(edict) == aim


def test_an_event_keeps_its_words_and_says_who_fared_alike():
    event = {"title": "Plague!", "text": "It came by  ship"}
    changes = [["red", "might", -1], ["blue", "might", -1], ["", ":Dread", 2]]
    assert str(
        VOICE.tell(Event("happened", "N17.4", "gm", {"event": event, "changes": changes}))
    ) == (
        "Plague! “It came by  ship” The Netherlands and Halvard each lost 1 Might."
        " The world’s Aspect “Dread” rose by 2."
    )


@pytest.mark.parametrize(
    ("title", "outcome", "face", "words"),
    [
        ("Send Out the Herring Fleet", "resources", 0, "The nets of the Isles came up so full"),
        ("Send Out the Herring Fleet", "resources", -1, "the herring went south"),
        ("Fill the Royal Granaries", "resources", 0, "The Isles had to build new barns"),
        # A player's title may be a bot's by chance, or look like a template.
        ("Send Out the Herring Fleet", "might", 0, None),
        ("{rival} {0} {country.__class__}", "resources", 0, None),
    ],
)
def test_a_story_fits_its_title(title, outcome, face, words):
    countries = {"red": {"name": "the Isles", "stats": {"might": 2}}, "blue": {}}
    game = Game(seats=2, position={"countries": countries})
    edict = {"title": title, "points": {"might": 2}, "outcome": outcome}
    game.play({"by": "red", "do": "declare", "edicts": [edict]})
    game.play({"by": "blue", "do": "declare", "edicts": []})
    game.play({"by": "red", "do": "reveal"})
    game.play({"by": "dice", "do": "roll", "faces": [face] * 4})
    for seed in range(10):
        story = crownlands.bot("nanoregent", seed=seed).react(game.match.seen_by("red"))["text"]
        assert words in story if words else "he Isles" in story and "nets" not in story


def test_a_titles_own_story_names_only_what_it_can_know():
    groups = {**titles.TITLES, **titles.STAT_TITLES}
    themes = {line: theme for theme, lines in groups.items() for line in lines}
    succeeded = [pair for lines in groups.values() for pair in lines.items() if pair[1]]
    for title, story in [*succeeded, *titles.FAILED.items()]:
        assert "{rival}" not in story or themes[title] in ("invade", "raid", "sabotage")
        assert ("{aspect}" in story) == (themes[title] in ("create", "increase"))


@pytest.mark.parametrize("rules", [{}, SAGA])
def test_bots_seldom_repeat_a_title_or_a_story(rules):
    match = Game(seats=4, seed=0, rules=rules | {"end": {"months": 12}}).play_out("normal", 0).match
    for seat in match.seats:
        while story := crownlands.bot("nanoregent", seed=0).react(match.seen_by(seat)):
            match.play(story)
    chronicle = match.state()["chronicle"]
    told = [entry["story"] for entry in chronicle if "story" in entry]
    assert len({entry["edict"]["title"] for entry in chronicle}) > 0.9 * len(chronicle)
    assert len(set(told)) > 0.95 * len(told) > 20
    assert len(told) < len(chronicle)
