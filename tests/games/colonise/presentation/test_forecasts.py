"""All that is foretold, and all that is left out, against what the engine then does.

Positions and rules are random. Forecasts are read as players read them: from their words.
"""

import re
from collections import Counter
from random import Random

import pytest

import crownlands
from crownlands.core.match import refusal
from crownlands.games.colonise.bots import advisor
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.pages.offers import SpendButtons
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.colonise.presentation import outlook
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.regency.presentation.forecast import field_forecaster
from tests.games.colonise.engine.scenes import BORDERS, MAP, RICH, THREE, army, land
from tests.games.regency.engine.scenes import STATS

KINDS = ("warrior", "archer", "settler", "lord", "marshal")
UNIT = rf"(?:an?|\d+) (?:{'|'.join(kind.title() for kind in KINDS)})s?"
PARTY = rf"((?:{UNIT}(?:, | and )?)+)"
NEIGHBOURS = {
    name: [b if a == name else a for a, b in BORDERS if name in (a, b)] for name in "abcdef"
}


def random_rules(rng):
    def percent():
        return rng.choice([0, 25, 50, 50, 100])

    return {
        "game": {"round_limit": rng.choice([0, 0, 0, 2, 3, 5])},
        "problems": {"plague": {"lose_one_in": {"troops": rng.choice([0, 1, 2, 4])}}},
        "tax": {"gold": rng.randint(0, 3)},
        "battle": {"compare": rng.choice(["troops", "attack"]), "loss_percent": percent()},
        "siege": {
            "fortified_turns": rng.randint(0, 4),
            "open_turns": rng.randint(0, 2),
            "loss_percent": percent(),
            "cuts_off": rng.random() < 0.5,
        },
        "buildings": {
            "castle": {"defence": rng.randint(0, 5), "cost": {"stone": rng.randint(0, 5)}},
            "walls": {"defence": rng.randint(1, 12), "turns": rng.randint(1, 3)},
            "farm": {"produces": {"food": rng.randint(1, 3)}},
        },
        "units": {
            "warrior": {"attack": rng.randint(0, 3), "defence": rng.choice([0, 0, 1])},
            "lord": {"attack": rng.randint(1, 5), "limit": 0},
            "marshal": {"defence": rng.randint(1, 3), "limit": 0},
        },
    }


def random_province(rng, name, owner):
    buildings, works, force, siege = {}, None, None, None
    if owner:
        buildings = {"castle": rng.randint(0, 2), "farm": rng.randint(0, 2)}
        buildings["library"] = rng.randint(0, 1)
        works = rng.choice([None, ("walls", rng.randint(1, 3)), ("mine", rng.randint(1, 2))])
    if rng.random() < 0.75:
        seat = rng.choice([*THREE, "red"])
        units = Counter(rng.choices(KINDS, (3, 3, 1, 1, 1), k=rng.randint(1, 5)))
        if owner not in (None, seat):
            units[rng.choice(KINDS[:2])] += 1
            siege = (rng.randint(0, 2), rng.choice(NEIGHBOURS[name]))
        resting = {rng.choice(["spent", "routed"]): dict(list(units.items())[: rng.random() < 0.2])}
        force = army(seat, **resting, **units)
    return land(owner, force, siege=siege, construction=works, **buildings)


def random_match(rng, game="colonise"):
    owners = [*THREE, *rng.choices([*THREE, None, None], k=3)]
    rng.shuffle(owners)
    provinces = {n: random_province(rng, n, at) for n, at in zip("abcdef", owners, strict=True)}
    stock = {name: rng.randint(0, 12) for name in RICH}
    position = {"phase": "act", "turn": "red", "realms": {"red": stock}, "provinces": provinces}
    rules = random_rules(rng)
    if game == "regency":
        position["countries"] = {seat: {"stats": dict.fromkeys(STATS, 2)} for seat in THREE}
        rules = {"colonise": rules}
    record = {"format": 1, "game": game, "seats": rng.sample(THREE, 3), "map": MAP}
    return crownlands.load(record | {"position": position, "rules": rules})


def forecaster(match):
    if match.setup.game.name == "regency":
        return field_forecaster(match.engine.court, {})
    return Forecaster(match.engine.field, {})


def marches(rng, match):
    state = match.engine.field
    for origin, force in state.armies("red"):
        for to in NEIGHBOURS[origin.name]:
            party = {kind: rng.choice([n, rng.randint(0, n)]) for kind, n in force.ready.items()}
            plan = forecaster(match).march(origin, state.provinces[to], party)
            assert plan.reason == refusal(match, plan.move)
            if not plan.reason:
                yield plan


def words_of(plan):
    return " ".join([*(each.outcome for each in plan.contests), *plan.notes, *plan.warnings])


def named(text, *phrases):
    """The units named in any of these phrases, each of which has `{}` for a party."""
    units = Counter()
    for phrase in phrases:
        for party in re.findall(phrase.format(PARTY), text):
            for count, kind in re.findall(r"(an?|\d+) ([A-Z][a-z]+?)s?\b", party):
                units[kind.lower()] += int(count) if count.isdecimal() else 1
    return units


def forces(match, seat):
    return sum((Counter(each.units) for _, each in match.engine.field.armies(seat)), Counter())


def sieges(match):
    provinces = match.engine.field.provinces.values()
    return {(at.name, at.army.owner) for at in provinces if at.siege}


def played(match, move):
    after = match.copy()
    after.play(move)
    return after


def idly(match, die=lambda: 6):
    """Plays on with no orders, and by default no problems. Gives each move's events."""
    for _ in range(500):
        if match.over:
            return
        seat = match.awaiting[0]
        move = {"do": "roll", "faces": [die()]} if seat == "dice" else {"do": "end"}
        if match.state()["phase"] == "declare":
            move = {"do": "declare", "edicts": []}
            if due := match.state()["countries"][seat].get("income"):
                move = {"do": "renew", "stats": ["might"] * due}
        yield match.advance(match.engine.read({"by": seat, **move}))
    raise AssertionError("What was foretold never came.")


def next_income(match, seat):
    """Plays on to the seat's next turn, if it has one."""
    playing = idly(match)
    while not (match.over or seat in match.engine.field.defeated):
        for event in next(playing):
            if (event.rule, event.seat) == ("C2.2", seat):
                return event.facts["goods"]
    return None


@pytest.mark.parametrize(("game", "positions"), [("colonise", 400), ("regency", 60)])
def test_a_march_does_all_that_its_forecast_says_and_nothing_else(game, positions):
    rng, seen = Random(1), Counter()
    for match in (random_match(rng, game) for _ in range(positions)):
        before = match.state()
        for plan in marches(rng, match):
            text, after, (origin, to) = words_of(plan), played(match, plan.move), ends(plan)
            ours = named(text, "It costs {}", "whole party: {}", "and {} will be lost")
            assert ours == forces(match, "red") - forces(after, "red"), text
            theirs = sum((forces(match, s) - forces(after, s) for s in THREE[1:]), Counter())
            assert named(text, "You destroy {}") == theirs, text

            ended = {(origin, "red")} if "gives up your siege" in text else set()
            ended |= {(to, seat) for seat in re.findall(r"and end (\w+)’s siege", text)}
            begun = {(to, "red") for each in plan.contests if each.verdict == "Begins"}
            assert (ended, begun) == (sieges(match) - sieges(after), sieges(after) - sieges(match))

            routed = after.engine.field.provinces[origin].army
            was = match.engine.field.provinces[origin].army.routed
            if routed:
                assert ("are routed" in text) == (routed.routed != was), text
            if game == "regency":
                courts = after.state()["countries"]
                consoled = [s for s in THREE if courts[s] != before["countries"][s]]
                said = re.findall(
                    r"gives (\w+) a free Aspect", " ".join(plan.notes).replace("you", "red")
                )
                assert said == consoled
            if game == "colonise":
                assert ("your last" in text) == (next_income(after.copy(), "red") is None)
            if plan.may_withdraw:
                back = played(match, plan.move | {"withdraw": True})
                assert forces(back, "red") == forces(match, "red")
                assert (origin, "red") not in sieges(match) - sieges(back)
            assert plan.may_withdraw == bool(theirs)
            seen.update(ours=bool(ours), heroes="will be lost" in text, ended=len(ended))
        assert match.state() == before
    assert min(seen.values()) > 0


def ends(plan):
    return plan.move["from"], plan.move["to"]


def check_siege(text, match, name, reader, die=lambda: 6):
    """Plays the siege out, and gives how it ended."""
    match = match.copy()
    field = match.engine.field
    place = field.provinces[name]
    besieger, owner, refuge, turns = place.army.owner, place.owner, place.siege.origin, 0
    group = Counter(place.army.units)
    for events in idly(match, die):
        here = {e.kind: e for e in events if (e.facts.get("province"), e.seat) == (name, besieger)}
        turns += bool(here.keys() & {"siege_held", "captured"})
        if here.keys() & {"captured", "siege_failed"} or besieger in field.defeated:
            break
        group = Counter(place.army.units)
    assert re.findall(r"(?:round|month) (\d+)", text) in ([], [str(field.round)]), text
    if "captured" in here:
        assert re.search(rf"(for|in) {turns} (more )?turns?\b", text), text
        assert re.search("it is yours in|You lose|takes", text), text
        assert ("realm falls" in text) == (owner in field.defeated), text
        assert (" win" in text) == match.over, text
        assert ("you win" in text) == (match.winners == [reader]), text
        consoled = any((e.kind, e.seat) == ("consoled", owner) for e in events)
        assert ("free Aspect" in text) == consoled, text
        return "won" if match.over else "fell" if owner in field.defeated else "captured"
    if "siege_failed" not in here:
        assert "before" in text
        assert ("realm falls" in text) == (besieger in field.defeated), text
        return "stopped"
    lost = Counter(here["siege_failed"].facts["units"])
    cut = any((e.kind, e.facts.get("province")) == ("cut_down", refuge) for e in events)
    gone = cut or lost == group
    assert named(text, "losing {}", "All are then lost: {}") == (group if gone else lost), text
    assert (f"fall back to {refuge}" in text) != gone, text
    return "cut down" if cut else "failed"


@pytest.mark.slow
def test_each_siege_ends_as_it_was_foretold():
    rng, seen = Random(2), set()
    for match in (random_match(rng) for _ in range(500)):
        for name, _ in sieges(match):
            state, reader = match.engine.field, rng.choice(THREE)
            told = forecaster(match).siege(state.provinces[name], reader).outcome
            seen.add(check_siege(told, match, name, reader))
        for plan in marches(rng, match):
            after, (origin, to) = played(match, plan.move), ends(plan)
            if (to, "red") in sieges(after):
                how = check_siege(plan.contests[-1].outcome, after, to, "red")
                assert plan.succeeds == (how in ("captured", "fell", "won"))
            if (origin, "red") in sieges(after):
                warned = [each for each in plan.warnings if "too weak to keep up" in each]
                state = after.engine.field
                told = forecaster(after).siege(state.provinces[origin], "red").outcome
                how = check_siege(warned[0] if warned else told, after, origin, "red")
                assert bool(warned) == (how in ("failed", "cut down"))
    assert seen == {"captured", "fell", "won", "stopped", "failed", "cut down"}


@pytest.mark.parametrize(("game", "positions"), [("colonise", 250), ("regency", 60)])
def test_problem_rolls_change_only_the_sieges_that_warn_of_them(game, positions):
    rng, seen = Random(6), set()
    for match in (random_match(rng, game) for _ in range(positions)):
        for name, _ in sorted(sieges(match)):
            state = match.engine.field
            told = forecaster(match).siege(state.provinces[name], "red").outcome
            warned = "But Plague could" in told
            seen |= {warned, *re.findall("free Aspect", told)}
            if not warned:
                check_siege(told, match, name, "red", lambda: rng.choice([1, 1, 1, 2, 3, 6]))
            elif "break the siege" in told:
                plagued, owner = match.copy(), state.provinces[name].owner
                besieged = (name, state.provinces[name].army.owner)
                next(_ for _ in idly(plagued, lambda: 1) if besieged not in sieges(plagued))
                assert plagued.engine.field.provinces[name].owner == owner
                seen.add("broken")
    assert seen == {True, False, "broken", *["free Aspect"] * (game == "regency")}


def test_a_siege_too_long_to_play_out_is_promised_no_end():
    position = {"provinces": {"a": land("red"), "b": land("blue", army("red", archer=1))}}
    rules = {"siege": {"open_turns": 10**12}}
    match = crownlands.load(
        {"format": 1, "game": "colonise", "seats": THREE[:2], "map": MAP}
        | {"position": position, "rules": rules}
    )
    state = match.engine.field
    told = forecaster(match).siege(state.provinces["b"], "red").outcome
    assert re.sub("[ ,]", "", told) == f"Itmustbeheldfor{10**12}moreturns."


@pytest.mark.parametrize("game", ["colonise", "regency"])
def test_next_turns_income_arrives_and_a_last_turn_is_the_last(game):
    rng, seen = Random(3), set()
    for match in (random_match(rng, game) for _ in range(150)):
        last = forecaster(match).last_turn()
        playing = idly(match)
        for _ in range(0 if last else rng.randrange(6)):
            next(playing, None)
        state, seat = match.engine.field, "red" if last else rng.choice(THREE)
        foretold = outlook.next_turn(forecaster(match).state, seat).income
        arrived = next_income(match, seat)
        if last:
            assert arrived is None
            assert ("realm falls" in last) == (seat in state.defeated)
            if seat not in state.defeated:
                winners = re.findall("you|blue|green", last.partition("stand")[2])
                assert winners == ["you" if each == "red" else each for each in match.winners]
        assert foretold == arrived
        seen.add((bool(last), arrived is None))
    assert seen >= {(True, True), (False, False)}


def test_every_offer_costs_what_it_says():
    rng, seen = Random(4), set()
    for match in (random_match(rng) for _ in range(40)):
        state = match.engine.field
        offers, stock = (
            SpendButtons(state, IllustratedReference(state.rules)),
            Counter(state.stocks["red"]),
        )
        for place in state.realm("red"):
            for offer in (*offers.works(place), *offers.recruits(place), *offers.wares()):
                if offer.reason is None:
                    left = Counter(played(match, offer.move).engine.field.stocks["red"])
                    assert stock - left == Counter(offer.cost)
                    seen.add(offer.move["do"])
                elif offer.extra:
                    after = match.copy()
                    for move in offer.extra.moves:
                        after.play(move)
                    gold = int(re.search(r"for (\d+) gold", offer.extra.spoken)[1])
                    paid = stock["gold"] - after.engine.field.stocks["red"]["gold"]
                    assert paid == gold + offer.cost.get("gold", 0)
                    seen.add("the rest")
    assert seen == {"build", "upgrade", "summon", "buy", "the rest"}


def test_hints_and_advice_promise_nothing_beyond_a_last_turn():
    rng, seen = Random(7), set()
    for match in (random_match(rng) for _ in range(60)):
        record = match.record()
        record["rules"]["game"]["round_limit"] = 1
        last = crownlands.load(record)
        while last.engine.field.turn == "red" and not last.over:
            move, _, why = advisor.advice(last.engine.field, "red", Style(), {})
            hints = [hint.why + hint.reminder for hint in advisor.hints(forecaster(last)).values()]
            told = " ".join([why, *hints]).replace("before your next turn", "")
            assert not re.search("(next|each|every|a) turn|turns pass|will be able", told), told
            seen.add(move["do"])
            last.play(move)
    assert seen == {"settle", "upgrade", "move", "end"}


def test_advice_to_march_names_whatever_it_costs():
    rng, advised = Random(5), 0
    for match in (random_match(rng) for _ in range(150)):
        move, _, why = advisor.advice(match.engine.field, "red", Style(), {})
        if move["do"] == "move":
            after = played(match, move)
            advised += 1
            assert named(why, "and {} will be lost") == forces(match, "red") - forces(after, "red")
            assert ("gives up" in why) == ((move["from"], "red") in sieges(match) - sieges(after))
    assert advised > 20
