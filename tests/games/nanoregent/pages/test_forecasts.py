"""On random positions under random rules, a card's page tells all that the engine then does.

Each page's words are read back into a ledger of the whole game, which must equal the engine's. So
a change that the page leaves out fails as surely as one that it gets wrong.
"""

import html
import itertools
import json
import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import crownlands
from crownlands.games.nanoregent.engine import court_of, custom
from crownlands.games.regency.engine import decrees
from tests.games.nanoregent.pages.test_pages import regions_of
from tests.games.regency.pages.tables import MARCHES

SEEDS = {"nanoregent": 64, "regency": 48, "open": 40, "open regency": 6}
SEATS = ("red", "blue", "green")
STATS = ("might", "commerce", "science", "diplomacy")
ASPECTS = {"red": ("Proud", "Devout"), "blue": ("Meek", "Vain")}
WORLD = ("Winter", "Plague")
STALLING = [{"title": "Wait", "outcome": "story", "points": {"might": 1}}] * 2
"""Green's cards, which keep the month from ending and its income from blurring the ledger."""
POOLS = {"City": "cities", "Resource": "resources"}


# Random games


def court_rules(luck):
    prices = ("stat", "territory", "resources", "create", "increase", "oppose", "withdraw")
    return {
        "aspects": {
            "max": luck.choice([0, 2, 3]),
            "create": luck.randint(0, 2),
            "foreign": luck.choice(["any", "opponent"]),
        },
        "edicts": {
            "max_points": luck.choice([0, 4, 5]),
            "takes": luck.choice([[], ["territory", "resources"], ["territory", "resources"]]),
        },
        "price": {
            **{name: luck.choice([0, 1, 1, 2]) for name in prices},
            "failure": luck.choice(["full", "withdraw"]),
            "extra_burn": luck.random() < 0.3,
            "cities": luck.randint(1, 2),
            "city_separate": luck.random() < 0.5,
        },
        "roll": {
            "dice": luck.randint(2, 3),
            "defender_rolls": luck.random() < 0.5,
            "difficulty": luck.randint(1, 2),
            "ties": luck.choice(["declarer", "defender"]),
            "consolation": luck.choice([[0, 4], [0, 1], [2, 2], [3, 999]]),
        },
    }


def countries(luck, least):
    def country(seat):
        land = luck.randint(0, 3)
        return {
            "stats": {stat: luck.randint(least, 4) for stat in STATS},
            "aspects": {name: luck.randint(1, 3) for name in ASPECTS[seat]},
            "territory": land,
            "cities": [2] * max(0, land - luck.choice([0, 0, 1])),
            "resources": luck.choice([0, 2, 3]),
        }

    return {seat: country(seat) for seat in ASPECTS} | {"green": {"stats": {"might": 9}}}


def nanoregent(luck):
    return {"rules": court_rules(luck), "position": {"countries": countries(luck, 0)}}


def regency(luck):
    def province(owner):
        held = {"owner": owner} if owner else {}
        if owner and luck.random() < 0.4:
            held["buildings"] = {luck.choice(["castle", "farm"]): 1}
        if owner and luck.random() < 0.4:
            held["construction"] = {"building": "mine", "turns": 1}
        if luck.random() < 0.5:
            seat, units = luck.choice(["red", "blue"]), {"warrior": luck.randint(1, 4)}
            units |= lords.pop(seat, luck.choice([{}, {"archer": 1}]))
            held["army"] = {"owner": seat, "units": units}
        return held

    lords = {"red": {"lord": 1}, "blue": {"lord": 1}}
    owners = {"a": "red", "b": "red", "c": "blue", "d": None, "e": "blue", "f": "green"}
    provinces = {name: province(owner) for name, owner in owners.items()}
    for name, held in provinces.items():
        if owners[name] and held.get("army", held)["owner"] != owners[name]:
            [border, *_] = (pair for pair in MARCHES["map"]["borders"] if name in pair)
            held["siege"] = {"turns": 0, "from": next(end for end in border if end != name)}
    laws = {name: {"price": luck.randint(1, 2)} for name in decrees.KINDS}
    laws["ambush"]["one_in"] = luck.choice([1, 1, 2, 4])
    laws["annex"]["cost"] = {"gold": luck.randint(0, 8), "wood": luck.randint(0, 1)}
    laws["levy"]["amount"] = laws["sap"]["turns"] = luck.randint(1, 3)
    realms = {"red": {"gold": luck.randint(5, 12), "wood": 2}}
    return {
        "map": MARCHES["map"],
        "rules": {"nanoregent": court_rules(luck), "decrees": laws},
        "position": {"countries": countries(luck, 2), "provinces": provinces, "realms": realms},
    }


def opened_up(luck, order):
    """The same game, with designs, the world's Aspects and pledges."""
    rules = order["rules"].get("nanoregent", order["rules"])
    rules["edicts"] |= {"changes": 3, "pledges": 1}
    rules["aspects"]["world"] = True
    order["position"]["world"] = {name: luck.randint(1, 3) for name in WORLD}
    return order


def stake(luck, pools, favourite=None):
    points = Counter(luck.choices(pools, k=luck.randint(1, 3)) + [favourite] * 2 * bool(favourite))
    burn = luck.sample([*points.elements()], luck.randint(0, min(2, points.total())))
    return {"points": dict(points), **({"burn": burn} if burn else {})}


def pools_of(state):
    aspects = [f"{seat}:{name}" for seat, names in ASPECTS.items() for name in names]
    aspects += [f":{name}" for name in state.world]
    return [*STATS, *aspects, *state.holdings, *state.holdings[:1] * 3]


def random_change(luck, state, seat):
    pool = luck.choice(custom.changeable(state, seat) + [*state.holdings[:1]] * 3)
    return {"country": seat, "pool": pool, "amount": luck.choice([1, -1])}


def random_card(luck, state, outcome):
    card = {"title": "Plan", "outcome": outcome}
    if outcome in decrees.KINDS:
        aims = [aim for aim in decrees.aims(state, "red", outcome) if aim.target != "green"]
        aim = luck.choice(aims).fields if aims else {}
        card |= aim
        return card | stake(luck, pools_of(state), state.regency.in_force[outcome].stat)
    if outcome == "world":
        outcome, aspect = luck.choice([("create", "Bold"), ("increase", luck.choice(WORLD))])
        card |= {"outcome": outcome, "aspect": aspect, "world": True}
        return card | stake(luck, pools_of(state))
    holder = luck.choice(["red", "blue"])
    if outcome == "custom":
        seats = luck.choices(["red", holder], k=luck.randint(1, 3))
        card["changes"] = [random_change(luck, state, seat) for seat in seats]
    card |= {"target": "blue"} if holder == "blue" else {}
    if outcome in ("create", "increase"):
        card["aspect"] = "Bold" if outcome == "create" else luck.choice(ASPECTS[holder])
    return card | stake(luck, pools_of(state), "resources" if outcome == "cities" else None)


def legal(match, moves):
    for move in itertools.islice(moves, 60):
        with suppress(crownlands.IllegalMove):
            match.check(move)
            return move
    return None


def begun(game, seats, **setup):
    return crownlands.load({"format": 1, "game": game, "seats": list(seats), "moves": [], **setup})


def after(match, *moves):
    match = match.copy()
    for move in moves:
        match.play(move)
    return match


def move(seat, do, **fields):
    return {"by": seat, "do": do, **fields}


# What the engine does


def ledger(match):
    view, counts = match.view("spectator"), Counter()
    for seat in ASPECTS:
        country = view["countries"][seat]
        held = {key: country.get(key, 0) for key in ("territory", "resources", "free_aspects")}
        held |= country["stats"] | country["aspects"] | {"cities": len(country.get("cities", []))}
        counts.update({(seat, pool): count for pool, count in held.items()})
    counts.update({("world", name): count for name, count in view.get("world", {}).items()})
    if field := getattr(match.engine, "field", None):
        counts.update({(s, good): n for s in SEATS for good, n in field.stocks[s].items()})
        for name, at in field.provinces.items():
            counts.update({(name, kind): level for kind, level in at.buildings.items()})
            counts[name, f"owned by {at.owner}"] = 1
            counts[name, "construction"] = int(at.construction is not None)
            counts[name, "siege"] = at.siege.turns + 1 if at.siege else 0
            if at.army:
                counts.update({(name, kind): count for kind, count in at.army.units.items()})
                counts[name, "ready"] = sum(at.army.ready.values())
    return +counts


def rolled(match):
    """The chance of success, and for each result that the dice can give, the games after it."""
    if match.view("spectator")["current"]["step"] == "oppose":
        match = after(match, move("blue", "allow"))
    own = court_of(match.engine).rules.roll.dice
    throws = list(itertools.product((-1, 0, 1), repeat=match.engine.throw().dice))
    leads = [sum(faces[:own]) - sum(faces[own:]) for faces in throws]
    wins, endings = 0, {}
    for lead, faces in dict(zip(leads, throws, strict=True)).items():
        ended = after(match, move("dice", "roll", faces=list(faces)))
        result = court_of(ended.engine).chronicle[-1].result
        endings.setdefault(result, []).append(ended)
        wins += leads.count(lead) * (result == "success")
    return wins / len(throws), endings


def chance(rules, points, defence=None):
    """Of a card with so many points, which the rules must allow, as they must the defence."""
    rich = {"stats": {"might": 20}}
    rules = {**rules, "price": rules["price"] | {"story": 0}}
    position = {"countries": {"red": rich, "blue": rich}}
    card = {"title": "Plan", "outcome": "story", "points": {"might": points}, "target": "blue"}
    match = begun("nanoregent", SEATS[:2], rules=rules, position=position)
    moves = [move("red", "declare", edicts=[card]), move("blue", "declare", edicts=[])]
    moves.append(move("red", "reveal"))
    if defence:
        moves += [move("blue", "oppose", points={"might": defence}), move("red", "press")]
    return rolled(after(match, *moves))[0]


# What the page says


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def texts(markup, name):
    """Of the paragraphs and notes that have a class."""
    found = re.findall(rf'<(p|span) class="[^"]*\b{name}\b[^"]*">(.*?)</\1>', markup, re.S)
    return [words(inner) for _, inner in found]


def sentences(text):
    return [sentence for sentence in re.split(r"\.(?: |$)", text) if sentence]


def key_of(label):
    known = {*ASPECTS["red"], *ASPECTS["blue"], *WORLD, "Bold"}
    return label if label in known else POOLS.get(label, label.lower())


def amounts(listed):
    """Each count in "a Warrior and 1 point of blue’s “Meek”", with its holder and its name."""
    found = re.findall(
        r"\b(\d+|an?) (?:points? of )?(?:(?:the )?(your|\w+(?=’s))(?:’s)? )?“?(\w+)", listed
    )
    assert found or listed in ("nothing", "no one"), listed
    return [(int(n) if n.isdigit() else 1, holder, key_of(name)) for n, holder, name in found]


class Reading:
    """A ledger, changed by what a page tells its reader."""

    def __init__(self, before, reader, card):
        self.before, self.counts, self.reader, self.card = before, before.copy(), reader, card

    def seat(self, name):
        return self.reader if name.lower() in ("you", "your") else name.removesuffix("’s")

    def burn(self, seat, listed):
        for count, holder, pool in amounts(listed):
            self.counts[self.seat(holder or seat), pool] -= count
        return self

    def add(self, holder, listed, sign):
        for count, _, name in amounts(listed):
            unit = name.removesuffix("s") if holder not in SEATS else name
            self.counts[holder, unit] += sign * count
        return sum(count for count, _, _ in amounts(listed))

    def lose_cities(self, told, *ways):
        for way, who, count in re.findall(r"(?:^|\. )([\w ,]+?) costs (\w+) (\d+) Cit", told):
            self.counts[self.seat(who), "cities"] -= int(count) * (way in ways)
        return self

    def console(self, note, loser, ended):
        """`loser` is None if a success met no defence."""
        if found := re.search(r"Losing the roll by (?:(up|\d+) to )?(\d+) earns a free", note):
            least = int((found[1] or found[2]).replace("up", "0"))
            margin = abs(court_of(ended.engine).chronicle[-1].margin)
            if loser and least <= margin <= int(found[2]):
                self.counts[loser, "free_aspects"] += 1
        return self

    def succeed(self, effect):
        """It comes after the burns, as a pool’s new size allows for them."""
        counts, at = self.counts, self.card.get("province")
        for told in sentences(re.sub("[“”]|The (?=world)| At stake: .*", "", effect)):
            if found := re.fullmatch(r"(\S+) (\w+) would (?:rise|fall) from (\d+) to (\d+)", told):
                self._resize(found[1], found[2], int(found[3]), int(found[4]))
            elif found := re.fullmatch(r"(\S+) (\w+) would stay at (\d+), .*", told):
                self._resize(found[1], found[2], int(found[3]), int(found[3]))
            elif found := re.fullmatch(r"(\S+) (\w+) would begin with (\d+) points?", told):
                self._resize(found[1], found[2], 0, int(found[3]))
            elif found := re.fullmatch(r"(\w+) would gain a free Aspect", told):
                counts[self.seat(found[1]), "free_aspects"] += 1
            elif found := re.fullmatch(
                r"\w+ would gain (.*) there, resting until next month", told
            ):
                self.add(at, found[1], 1)
            elif found := re.fullmatch(
                r"(\w+) would (?:gain|collect) (.*?)(?:, \w+ (\w+) would lose (\w+))?", told
            ):
                self.add(self.seat(found[1]), found[2], 1)
                if found[3] and found[4] != "none":
                    counts[self.seat(found[3]), self.card["outcome"]] -= int(found[4])
            elif found := re.fullmatch(r"The army would lose (.*)", told):
                self._kill(at, found[1])
            elif found := re.fullmatch(r"Its siege would end(?:, and cost it (.*) too)?", told):
                self._kill(at, found[1] or "no one")
                counts[at, "siege"] = 0
            elif found := re.fullmatch(r"It would keep (.*) idle this month", told):
                counts[at, "ready"] -= sum(count for count, _, _ in amounts(found[1]))
            elif found := re.fullmatch(r"The (\w+) would rise to level (\d+)", told):
                counts[at, found[1].lower()] = int(found[2])
            elif found := re.fullmatch(r"The siege would stand at (\d+) of \d+ turns?", told):
                counts[at, "siege"] = int(found[1]) + 1
            elif found := re.fullmatch(r"(\w+) would spend (.*), and gain (\w+)", told):
                self.add(self.seat(found[1]), found[2], -1)
                self._transfer(found[3], None, self.seat(found[1]))
            elif found := re.fullmatch(r"(\w+) would take (\w+) from (\w+)", told):
                self._transfer(found[2], self.seat(found[3]), self.seat(found[1]))
            elif re.fullmatch(r"Its unfinished Mine would be lost", told):
                counts[at, "construction"] -= 1
            else:
                assert (
                    told == f"What {'you write' if self.reader == 'red' else 'it says'} comes true"
                )
        return self

    def _kill(self, province, units):
        dead = self.add(province, units, -1)
        self.counts[province, "ready"] = max(0, self.counts[province, "ready"] - dead)

    def _resize(self, whose, label, held, left):
        pool = (self.seat(whose), key_of(label))
        assert self.before[pool] == held
        self.counts[pool] = left

    def _transfer(self, province, old, new):
        self.counts[province, f"owned by {old}"] -= 1
        self.counts[province, f"owned by {new}"] += 1

    def agrees_with(self, match):
        assert {key: count for key, count in self.counts.items() if count} == ledger(match)


def assert_percent(markup, truth):
    share = float(re.search(r"([\d.]+)%", words(markup))[1])
    assert share == pytest.approx(100 * truth, abs=0.1)
    if exact := re.search(r"([\d,]+) rolls in ([\d,]+)", markup):
        wins, rolls = (int(count.replace(",", "")) for count in exact.groups())
        assert wins / rolls == pytest.approx(truth)


def assert_endings(reading, endings, effect, losses, markup, burning, defender=None):
    """`reading` gives a new Reading, with any burns that are the same whatever happens."""
    opening, closing = "(?:lose: |success: |Pressing burns )", "(?:, win or lose| on a success)?"
    burns = re.search(rf"{opening}(.*?){closing}\.", burning)[1]
    failing = re.search(r"A failure burns (.*?)\.", burning)
    assert bool(failing) != ("win or lose" in burning)
    note = " ".join(texts(markup, "consolation"))
    for ended in endings.get("success", ()):
        won = reading().burn("red", burns).succeed(effect).console(note, defender, ended)
        won.lose_cities(losses, "A success", "Win or lose, it").agrees_with(ended)
    for ended in endings.get("failure", ()):
        lost = reading().burn("red", failing[1] if failing else burns).console(note, "red", ended)
        lost.lose_cities(losses, "A failure", "Win or lose, it").agrees_with(ended)


def draft_of(fields, prefix=""):
    draft = {key: value for key, value in fields.items() if isinstance(value, str)}
    draft |= {f"p.{pool}": str(count) for pool, count in fields["points"].items()}
    if "changes" in fields:
        changes = [(c["country"] != "red", c["pool"], c["amount"]) for c in fields["changes"]]
        draft["changes"] = json.dumps(changes)
    draft |= {"target": ":"} if "world" in fields else {}
    draft["burn"] = str(fields.get("burn", [])).replace("'", '"')
    return {prefix + key: value for key, value in draft.items()}


def card_on_page(table, cards, index):
    draft = {k: v for n, card in enumerate(cards) for k, v in draft_of(card, f"{n}.").items()}
    markup = regions_of(table, "red", drafts={"declare 1 red": draft | {"active": f"{index}."}})
    return re.search(rf'<article id="card-{"I" * (index + 1)}".*?</article>', markup, re.S)[0]


def contest_on_page(table, role, **wish):
    return re.search(
        r'aria-label="The contest".*?</section>', regions_of(table, role, **wish), re.S
    )[0]


# The comparisons


def check_card(markup, card, before, revealed, rules):
    """Gives the game after each result, unless the card lapses."""
    cautions = " ".join(texts(markup, "refusal"))
    lapsed = court_of(revealed.engine).current is None
    assert lapsed == bool(re.search("As things stand it would lapse|It lapses unless", cautions))
    if lapsed:
        reading = Reading(before, "red", card).burn(
            "red", re.search(r"lapse burns (.*?)\.", cautions)[1]
        )
        if "As things stand" in cautions:
            reading.lose_cities(cautions, "A lapse").agrees_with(revealed)
        return {}
    opposable = court_of(revealed.engine).current.defender is not None
    assert opposable == ("may oppose" in markup or "if unopposed" in markup)
    assert not (opposable and "Nobody can oppose" in markup)
    truth, endings = rolled(revealed)
    assert_percent(markup.partition('class="odds')[2], truth)
    total = sum(card["points"].values())
    for label, meter in re.findall(r'meter"><span class="note">(.*?)</span>(.*?)</div>', markup):
        change = {"With 1 point fewer": -1, "With 1 point more": 1}.get(label, 0)
        assert_percent(meter, chance(rules, total + change, None if change else int(label[13:])))
    [effect], [burning] = texts(markup, "effect"), texts(markup, "burning")
    assert_endings(lambda: Reading(before, "red", card), endings, effect, cautions, markup, burning)
    return endings


def check_second_card(markup, card, first_won):
    """What it says of following a first card that has succeeded."""
    waiting = after(first_won, move("green", "reveal"))
    if court_of(waiting.engine).current:
        waiting = after(waiting, move("green", "withdraw"))
    revealed, cautions = after(waiting, move("red", "reveal")), " ".join(texts(markup, "refusal"))
    lapsed = court_of(revealed.engine).current is None
    assert lapsed == ("would lapse" in cautions)
    if lapsed or "success" not in (endings := rolled(revealed)[1]):
        return
    [effect], [burning] = texts(markup, "effect"), texts(markup, "burning")
    if otherwise := texts(markup, "otherwise"):
        told = sentences(otherwise[0].partition("first: ")[2])
        effect = ". ".join(each for each in told if " costs " not in each)
        cautions = ". ".join(each for each in told if " costs " in each)
    if "would back it" not in effect:
        before = ledger(waiting)
        assert_endings(
            lambda: Reading(before, "red", card), endings, effect, cautions, markup, burning
        )


def check_contest(table, luck, card, revealed):
    """The defender's page as they choose a defence, and the declarer's on seeing it."""
    before, pools = ledger(revealed), pools_of(court_of(revealed.engine))
    opposing = legal(
        revealed, (move("blue", "oppose", **stake(luck, pools)) for _ in itertools.count())
    )
    if opposing is None:
        return
    call = list(court_of(revealed.engine).pledges) if luck.random() < 0.5 else []
    opposing |= {"call": call} if call else {}
    opposed = after(revealed, opposing)
    truth, endings = rolled(after(opposed, move("red", "press")))
    draft = draft_of({key: opposing[key] for key in ("points", "burn") if key in opposing})
    draft |= {"refusing": "yes"} | {f"call.{friend}": "yes" for friend in call}
    defending = contest_on_page(table, "blue", drafts={"defence 0 blue": draft})
    assert_percent(defending.partition('class="odds')[2], truth)
    assert_percent(defending.partition("If you allow it")[2], rolled(revealed)[0])
    resisted = re.search(r"whatever happens: (.*)\.", texts(defending, "burning")[0])[1]
    table.play("blue", **{key: value for key, value in opposing.items() if key != "by"})
    pressing = contest_on_page(table, "red")
    assert_percent(pressing.partition('class="odds')[2], truth)
    [burning] = texts(pressing, "burning")

    def reading(reader):
        # The two kinds of burn were told to different readers.
        told = Reading(before, "blue", card).burn("blue", resisted)
        told.reader = reader
        return told

    for reader, markup in (("red", pressing), ("blue", defending)):
        effect = texts(markup, "effect")[0].removeprefix("If it succeeds: ")
        losses = " ".join(texts(markup, "refusal"))
        assert_endings(lambda: reading(reader), endings, effect, losses, markup, burning, "blue")  # noqa: B023
    withdrawn = reading("red").burn("red", re.search(r"Withdrawing burns (.*?)\.", burning)[1])
    withdrawn.lose_cities(" ".join(texts(pressing, "refusal")), "Withdrawing")
    withdrawn.agrees_with(after(opposed, move("red", "withdraw")))


def check_pledge(table, luck, match):
    """What blue's letter says that it would cost, if green called it against red."""

    def pledges():
        while True:
            points = stake(luck, pools_of(court_of(match.engine)))["points"]
            yield move("blue", "declare", edicts=[], pledges=[{"to": "green", "points": points}])

    raid = {"title": "Raid", "outcome": "story", "target": "green"}
    pools = [*STATS, "red:Proud"]
    raids = (move("red", "declare", edicts=[raid | stake(luck, pools)]) for _ in itertools.count())
    if None in (sealing := [legal(match, pledges()), legal(match, raids)]):
        return ""
    draft = draft_of(sealing[0]["pledges"][0], "pledge0.") | {"active": "pledge0."}
    markup = regions_of(table, "blue", drafts={"declare 1 blue": draft})
    [cost] = texts(markup, "burning")
    called = after(match, *sealing, move("green", "declare", edicts=STALLING))
    called = after(called, move("red", "reveal"), move("green", "oppose", points={}, call=["blue"]))
    reading = Reading(ledger(match), "blue", {}).lose_cities(cost, "That")
    reading.burn("blue", re.search("it burns (.*?), win or lose", cost)[1])
    said, done = (
        {key: count for key, count in counts.items() if key[0] == "blue" and count}
        for counts in (reading.counts, ledger(after(called, move("red", "withdraw"))))
    )
    assert said == done
    return cost


def check_position(server, family, seed):
    """Gives the words of the cards that were checked."""
    luck, is_open = Random(seed), family.startswith("open")
    game = "regency" if "regency" in family else "nanoregent"
    order = {"nanoregent": nanoregent, "regency": regency}[game](luck)
    order = opened_up(luck, order) if is_open else order
    match = begun(game, SEATS, **order)
    state = court_of(match.engine)
    kinds = (
        list(decrees.KINDS)
        if game == "regency"
        else [*list(state.outcomes)[3:], "territory", "cities"]
    )
    kinds = ["custom", "custom", "custom", "world"] if is_open else kinds

    def hands():
        for tries in itertools.count():
            outcomes = kinds[seed % len(kinds)], luck.choice(list(state.outcomes))
            edicts = [random_card(luck, state, each) for each in outcomes[: 2 - tries // 40]]
            yield move("red", "declare", edicts=edicts)

    if (declaring := legal(match, hands())) is None:
        return ""
    table, cards = server.table(*SEATS, game=game, dice="watcher", **order), declaring["edicts"]
    pledging = {"pledges": [{"to": "blue", "points": {"might": 2}}]} if is_open else {}
    opening = [
        declaring,
        move("blue", "declare", edicts=[]),
        move("green", "declare", edicts=STALLING, **pledging),
    ]
    opening.append(move("red", "reveal"))
    revealed, rules = after(match, *opening), order["rules"].get("nanoregent", order["rules"])
    pages = [card_on_page(table, cards, index) for index in range(len(cards))]
    pledged = check_pledge(table, luck, match) if is_open else ""
    endings = check_card(pages[0], cards[0], ledger(match), revealed, rules)
    if "success" in endings and len(cards) > 1:
        check_second_card(pages[1], cards[1], endings["success"][0])
    if endings and court_of(revealed.engine).current.defender:
        for each in opening:
            table.play(each["by"], **{key: value for key, value in each.items() if key != "by"})
        check_contest(table, luck, cards[0], revealed)
    return words("".join(pages)) + pledged


HARD_CASES = {
    "nanoregent": (
        *("would gain 1 City", "would lose 1", "would lose none", "would stay at", "would begin"),
        *("A failure burns", "A success costs blue", "Win or lose, it costs", "A lapse burns"),
        *("If your earlier Edict succeeds first", "Losing the roll by up to", "by 2 earns"),
    ),
    "regency": (
        *("resting until", "Its siege would end, and cost", "would collect", "idle this month"),
        *("rise to level", "would stand at", "would spend", "Its unfinished", "a free Aspect"),
    ),
    "open": (
        *("Gives up, on a success", "The world’s “Bold” would begin", "point of the world’s"),
        *("there is none to lose", "can rise no more", "A success costs you", "That costs you"),
    ),
    "open regency": ("Gives up, on a success", "If called, it burns"),
}
"""What the positions must bring up, or they have become too tame to prove anything."""


@pytest.mark.parametrize("family", HARD_CASES)
@pytest.mark.slow
def test_a_card_and_its_contest_tell_all_that_the_engine_then_does(server, family):
    told = " ".join(check_position(server, family, seed) for seed in range(SEEDS[family]))
    assert [case for case in HARD_CASES[family] if case not in told] == []
