"""Games that differ only in red's sealed edicts look the same until the rules say otherwise."""

import pytest

from crownlands.conformance.secrecy import learned
from tests.games.nanoregent.engine.scenes import THREE, WITH_GM, do, edict, land, scene
from tests.games.nanoregent.rulesets import SAGA

ONLOOKERS = ("blue", "green", "spectator")
COUNTRY = land(might=5, science=2, territory=2, aspects={"Proud": 2}, shifts=1, free_aspects=1)
OPENING = edict("science", {"science": 1}, title="Opening")
WAR = edict("territory", {"might": 4, "blue:Proud": 2}, title="War", target="blue", text="Hush")
SLUR = edict("create", {"might": 1}, title="Slur", target="green", aspect="Poor")
RAID = edict("territory", {"might": 2}, title="Raid", target="red")

TRIES = [
    {"do": "declare", "edicts": [WAR, SLUR]},
    {"do": "declare", "edicts": [edict(points={"blue:Proud": 2, "red:Proud": 2})]},
    {"do": "declare", "edicts": [edict("increase", aspect="Poor")]},
    {"do": "claim", "aspect": "Poor", "on": "green"},
    {"do": "shift", "from": "blue:Proud", "to": "might"},
    {"do": "reveal", "edict": 1},
    {"do": "oppose", "points": {"blue:Proud": 2, "red:Proud": 2}},
    {"do": "object", "against": "red", "aspect": "blue:Proud"},
    {"do": "narrate", "entry": 1, "text": "So it was."},
]
WHILE_DECLARING = [
    {"by": "blue", "do": "shift", "from": "blue:Proud", "to": "might"},
    {"by": "green", "do": "claim", "aspect": "Poor"},
    {"by": "gm", "do": "adjust", "country": "red", "pool": "might", "amount": -1},
    {"by": "blue", "do": "declare", "edicts": [RAID]},
]
WHILE_RESOLVING = [
    {"by": "green", "do": "declare", "edicts": []},
    {"by": "red", "do": "reveal"},
    {"by": "dice", "do": "roll", "faces": [0, 0, 0, 0]},
    {"by": "blue", "do": "reveal"},
    {"by": "red", "do": "oppose", "points": {"territory": 1}},
    {"by": "blue", "do": "withdraw"},
]


def watched(hands, moves, role):
    """What the role knows once red has sealed these hands in turn, and after each later move."""
    match = scene(WITH_GM, seats=THREE, red=COUNTRY, blue=COUNTRY, green=COUNTRY)
    sealings = [{"by": "red", "do": "declare", "edicts": hand} for hand in hands]
    events, known = [], []
    for move in (*sealings, *moves):
        events += match.advance(match.engine.read(move))
        known.append(learned(match, role, events, TRIES))
    return known[len(sealings) - 1 :]


@pytest.mark.parametrize("role", ONLOOKERS)
@pytest.mark.parametrize(
    "hands",
    [[[SLUR]], [[]], [[SLUR], [OPENING, WAR]], [[WAR], [], []]],
    ids=["another card", "a pass", "rewritten", "rewritten to a pass"],
)
def test_nothing_shows_while_others_are_declaring_or_if_the_game_then_ends(hands, role):
    moves = [*WHILE_DECLARING, {"by": "gm", "do": "finish"}]

    assert watched(hands, moves, role) == watched([[OPENING, WAR]], moves, role)


@pytest.mark.parametrize("role", ONLOOKERS)
@pytest.mark.parametrize("hands", [[[OPENING, SLUR]], [[], [WAR], [OPENING, SLUR]]])
def test_a_card_shows_in_nothing_until_it_is_revealed(hands, role):
    moves = [*WHILE_DECLARING, *WHILE_RESOLVING, {"by": "red", "do": "reveal"}]

    *before, revealed = watched(hands, moves, role)
    *twin, other = watched([[OPENING, WAR]], moves, role)

    assert before == twin
    assert revealed["view"]["current"]["edict"] == SLUR
    assert other["view"]["current"]["edict"] == WAR


@pytest.mark.parametrize(("role", "hidden_for"), [("blue", 2), ("green", 99), ("spectator", 99)])
def test_a_pledge_shows_only_to_its_friend_and_only_once_all_have_sealed(role, hidden_for):
    """Red pledges to blue, whom green attacks. The pledge is never called."""
    moves = [
        {"by": "blue", "do": "declare", "edicts": []},
        {"by": "green", "do": "declare", "edicts": [RAID | {"target": "blue"}]},
        {"by": "green", "do": "reveal"},
        {"by": "blue", "do": "allow"},
        {"by": "dice", "do": "roll", "faces": [0, 0, 0, 0]},
    ]
    tries = [*TRIES, {"do": "oppose", "points": {}, "call": ["red"]}]

    def known(**pledging):
        match = scene(WITH_GM | SAGA, seats=THREE, red=COUNTRY, blue=COUNTRY, green=COUNTRY)
        events, found = [], []
        for move in ({"by": "red", "do": "declare", "edicts": [], **pledging}, *moves):
            events += match.advance(match.engine.read(move))
            peeked = match.seen_by(role).peek()
            found.append((learned(match, role, events, tries), peeked.snapshot()))
        return found

    plain, pledged = known(), known(pledges=[{"to": "blue", "points": {"might": 3}}])

    assert (pledged[:hidden_for], pledged[-1]) == (plain[:hidden_for], plain[-1])
    assert (pledged == plain) == (role != "blue")


def test_the_number_of_cards_shows_once_all_have_declared():
    *_, known = watched([[OPENING, WAR]], [*WHILE_DECLARING, WHILE_RESOLVING[0]], "spectator")

    assert known["view"]["unrevealed"] == {"red": 2, "blue": 1}
    assert "edicts" not in known["view"]


@pytest.mark.parametrize("role", ["red", "gm"])
def test_the_writer_and_the_game_master_see_the_cards_and_the_rewriting(role):
    (known,) = watched([[SLUR], [WAR]], [], role)

    assert known["view"]["edicts"] == {"red": [WAR]}
    assert [event.kind for event in known["events"]] == ["month", "sealed", "resealed"]


def test_the_record_is_secret_from_the_first_seal_to_the_last_reveal_even_after_a_pass():
    match = scene()
    secret = [match.engine.keeps_secrets()]

    for seat, verb, fields in (
        ("red", "declare", {"edicts": []}),
        ("blue", "declare", {"edicts": [edict()]}),
        ("blue", "reveal", {}),
    ):
        do(match, seat, verb, **fields)
        secret.append(match.engine.keeps_secrets())

    assert secret == [False, True, True, False]


@pytest.mark.parametrize("role", ONLOOKERS)
@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ([], []),
        ([SLUR], WHILE_DECLARING),
        ([SLUR, OPENING], [*WHILE_DECLARING, WHILE_RESOLVING[0]]),
    ],
    ids=["a pass", "fewer cards", "as many cards, once they are counted"],
)
def test_a_bot_that_peeks_finds_its_view_and_nothing_of_a_rivals_cards(hand, moves, role):
    def peeked(edicts):
        match = scene(WITH_GM, seats=THREE, red=COUNTRY, blue=COUNTRY, green=COUNTRY)
        for move in ({"by": "red", "do": "declare", "edicts": edicts}, *moves):
            match.play(move)
        engine = match.seen_by(role).peek()
        assert engine.view(role) == match.view(role)
        assert match.view("red").get("edicts", {}).get("red", []) == edicts
        return engine.state(), engine.snapshot()

    assert peeked(hand) == peeked([OPENING, WAR])
