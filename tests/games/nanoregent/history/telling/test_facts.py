"""Every sentence of the history is true to the events, and a false one would be caught."""

import os
import re

import pytest

from crownlands.games.nanoregent.history.lands import Names
from crownlands.games.nanoregent.history.telling import Memory
from tests.games.nanoregent.history.telling import claims
from tests.games.nanoregent.history.telling.games import Game
from tests.games.nanoregent.history.telling.reader import Reader, UntrueError
from tests.games.nanoregent.rulesets import SAGA, draw

SEEDS = range(int(os.environ.get("CROWNLANDS_SEEDS", "10")))
YEAR = {"end": {"months": 12}}
WAR = {"nanoregent": SAGA, "colonise": {"game": {"round_limit": 20}}}
KINDS = {
    "default": lambda seed: Game(seed=seed, rules=YEAR).play_out("normal", seed),
    "saga": lambda seed: Game(seats=4, seed=seed, rules=SAGA | YEAR).play_out("normal", seed),
    "open": lambda seed: Game(seed=seed, rules=draw(seed, 12)).play_out("random", seed),
    "regency": lambda seed: Game("regency", seed=seed, rules=WAR).play_out("normal", seed),
}


@pytest.fixture(scope="module")
def games():
    return {kind: [play(seed) for seed in SEEDS] for kind, play in KINDS.items()}


def check(game, annotations=None):
    reader, (chapters, epilogues) = Reader(game, annotations), game.told(annotations)
    for month, chapter in chapters:
        reader.check_chapter(month, chapter)
    for seat, epilogue in epilogues.items():
        reader.check_epilogue(seat, str(epilogue))
    return reader, chapters, epilogues


def test_every_sentence_is_true_and_nothing_that_matters_is_left_out(games):
    read = set()
    for game in (game for kind in games.values() for game in kind):
        reader, chapters, epilogues = check(game)
        read |= reader.used
        assert epilogues.keys() == set(game.match.seats)
        passages = {n: p for _, chapter in chapters for p in chapter.passages for n in p.entries}
        told = sorted(n for _, c in chapters for passage in c.passages for n in passage.entries)
        assert told == list(range(len(game.state.chronicle)))
        for fact in (fact for fact in reader.record.facts if fact.entry):
            text = str(passages[fact.facts["index"]].sentence)
            assert all(moved.place.name in text for moved in fact.transfers)
            assert all(game.voice.name(seat) in text for seat in fact.aiders)
            noticed = "betrayal" in text or "the thanks of" in text
            assert noticed == bool(reader.record.betrayed(fact))
    # The games must bring up most of what can be said, or they prove little.
    for table in (claims.SENTENCES, claims.CLAUSES, claims.EPILOGUES):
        assert len(read & set(table.values())) > 0.65 * len(table)


def test_a_wrong_country_land_number_or_month_is_caught(games):
    planted = dict.fromkeys(("country", "land", "month", "number"), 0)
    for game in games["saga"][:4]:
        reader, chapters, _ = check(game)
        countries = [game.voice.name(seat) for seat in game.match.seats]
        places = [land.name for land in game.annals.lands.charted]
        for month, chapter in chapters[1:]:
            for passage in (each for each in chapter.passages if len(each.entries) == 1):
                text = str(passage.sentence)
                absent = [name for name in countries if name not in text]
                errors = {
                    "country": ("|".join(countries), absent[0] if absent else "Nowhere"),
                    "land": ("|".join(places), next(p for p in places if p not in text)),
                    "month": (r"(?<=month )\d+", lambda found: str(int(found[0]) + 1)),
                    "number": (r"\b(three|sixth)\b", "nine"),
                }
                for kind, (right, wrong) in errors.items():
                    if (
                        not passage.routine
                        and (false := re.sub(right, wrong, text, count=1)) != text
                    ):
                        planted[kind] += 1
                        with pytest.raises(UntrueError):
                            reader.check_passage(month, passage, false)
    assert min(planted.values()) >= 5


@pytest.mark.parametrize(
    ("key", "phrase"),
    [
        ("took", "{b} took {land} from {a}."),
        ("invade withdrawn", "{b} threw back an invasion by {a}."),
        ("new leader", "The lead passed from {b} to {a}, by {theirs} points to {theirs}."),
        ("grew", "The realm had shrunk from {then} to {now}."),
    ],
)
def test_a_phrase_that_says_the_wrong_thing_is_caught(games, monkeypatch, key, phrase):
    monkeypatch.setitem(games["saga"][0].historian.phrases, key, (phrase,))
    with pytest.raises(UntrueError):
        list(map(check, games["saga"]))


def test_a_month_reads_the_same_at_the_end_as_when_it_closed():
    game, first_told = Game(seats=4, seed=3, rules=SAGA | YEAR), {}
    play = game.play

    def play_and_read(move):
        play(move)
        if len(game.annals.past) > len(first_told):
            first_told[len(first_told)] = game.told()[0][-2][1]

    game.play = play_and_read
    chapters, _ = game.play_out("normal", 3).told()
    assert [chapter for _, chapter in chapters[:-1]] == [*first_told.values()]
    assert len({str(chapter.headline) for _, chapter in chapters}) >= 11


def test_telling_a_month_leaves_the_memory_as_it_was(games):
    game, memory = games["saga"][0], Memory()
    for month in game.months:
        kept = repr(memory)
        game.historian.tell_month(memory, month, Names(game.annals.lands), game.voice)
        after = game.historian.remember(memory, month)
        assert repr(memory) == kept
        memory = after


def test_players_names_take_the_place_of_ours(games):
    game = games["saga"][1]
    ours = game.annals.lands.named
    chosen = {key: f"the {{Old}} <b>{n}</b> Marches" for n, key in enumerate(ours)}
    _, chapters, epilogues = check(game, chosen)
    text = " ".join(
        [*(str(p.sentence) for _, c in chapters for p in c.passages), *map(str, epilogues.values())]
    )
    assert "the {Old} <b>" in text
    assert ". the {Old}" not in text
    assert not any(name in text for name in ours.values())


def test_the_weightiest_news_gives_the_headline_and_leads():
    country = {"stats": {"might": 9}, "territory": 2, "aspects": {"Free Towns": 1}}
    countries = {
        "red": country | {"name": "the Low Countries"},
        "blue": country | {"name": "Wales"},
    }
    game = Game(seats=2, seed=1, rules=SAGA, position={"countries": countries})

    def month(by, *edicts):
        for seat in game.match.seats:
            cards = [{"title": "Go", "points": {"might": 3}} | each for each in edicts]
            game.play({"by": seat, "do": "declare", "edicts": cards if seat == by else []})
        for edict in edicts:
            game.play({"by": by, "do": "reveal"})
            if "target" in edict:
                game.play({"by": edict["target"], "do": "allow"})
            game.play({"by": "dice", "do": "roll", "faces": [1] * 4})
        chapter = check(game)[1][-2][1]
        return str(chapter.headline), [str(passage.sentence) for passage in chapter.passages]

    gift = [{"country": "red", "pool": "science", "amount": 1}]
    month("blue", {"outcome": "custom", "target": "red", "changes": gift})
    _, [routine, *_] = month(
        "red", {"outcome": "science"}, {"outcome": "increase", "aspect": "Free Towns"}
    )
    assert re.fullmatch(r"The Low Countries [a-z ]+ Science and [a-z ]+ “Free Towns”\.", routine)

    headline, passages = month(
        "red", {"outcome": "science"}, {"outcome": "territory", "target": "blue"}
    )

    assert re.fullmatch(
        "The (Betrayal of Wales|(Treachery|Ingratitude) of the Low Countries)", headline
    )
    assert re.search(r"gift.* in month 1\.$", passages[0])
    assert "Science" in passages[1]


def test_a_later_episode_opens_truly_and_in_other_words_than_the_one_before(games):
    for game in (kind[0] for kind in games.values()):
        month, names, before = game.months[0], Names(game.annals.lands), []
        for episode in (1, 2, 3):
            chapter = game.historian.tell_month(Memory(), month, names, game.voice, episode)
            Reader(game).check_chapter(month, chapter)
            said = [str(each.sentence).split(". ") for each in chapter.passages[:2]]
            assert not any({*now} & {*then} for now, then in zip(said, before, strict=False))
            before = said


def test_an_events_title_is_said_once_and_its_story_comes_before_its_consequences():
    countries = {"red": {"name": "Wales", "territory": 3}, "blue": {"name": "Kent", "territory": 3}}
    game = Game(seats=2, rules={"table": {"gm": True}}, position={"countries": countries})
    gift = [{"country": "red", "pool": "science", "amount": 1}]
    for title in ("The Thaw", "A comet"):
        game.play({"by": "gm", "do": "announce", "title": title, "text": "Lo.", "changes": gift})
    chapter = check(game)[1][-1][1]
    assert str(chapter.headline) == "The Thaw"
    assert [(p.title and str(p.title), p.text, str(p.sentence)) for p in chapter.passages] == [
        (None, "Lo.", "Wales gained 1 Science."),
        ("A comet.", "Lo.", "Wales gained 1 Science."),
    ]
