"""What each of the history's sentences means, as a test of the record.

A key is patterns with " / " between them. Their blanks: A and B are countries, R a ruler, L a
land, T a City, Q a quotation, S a Stat or an Aspect, N and K numbers, M a month, W a time, V a
name; and CS, LS, SS and GS are lists. A test takes the `Reader`, which has the blanks' values.
"""

ACTS = {"invade": "territory", "raid": "resources"}


def pool(seat, name):
    """Stats are read in small letters, and no Aspect in these games is."""
    return name if name.islower() else f"{seat}:{name}"


def aimed(fact, kind):
    """Whether the edict was an invasion, a raid or a sabotage."""
    lowered = fact.meant(fact.target)
    found = next((each for each, held in ACTS.items() if held in lowered), "sabotage")
    return fact.harmful and found == kind


def ended(kind, result, opposed=None):
    return lambda r: r.did(
        lambda f: aimed(f, kind) and f.result == result and opposed in (None, f.opposed)
    )


def before(r):
    return r.record.facts[: r.fact.order]


def took(r, fact):
    if fact.kind == "field captured":
        return fact.province == r.L
    return aimed(fact, "invade") and fact.moved(r.L, fact.target, fact.by)


def lost(fact, seat, land):
    if fact.kind == "field captured":
        return (fact.target, fact.province) == (seat, land)
    return any((t.place.key, t.giver) == (land, seat) for t in fact.transfers)


def retook(r):
    if not r.did(lambda f: took(r, f)):
        return False
    months = [f.month for f in before(r) if lost(f, r.A, r.L)]
    return bool(months) and r.W in (None, months[-1])


def took_too(r):
    if not r.did(lambda f: took(r, f)):
        return False
    return any(f.month == r.now and f.won for f in r.record.attacks(r.A, r.B, r.fact)[:-1])


def built(fact, city, seat=None, land=None):
    return any(
        (t.place.key, t.giver) == (city, None)
        and seat in (None, t.taker)
        and land in (None, t.land.key)
        for t in fact.transfers
    )


def fell(r):
    seats = [r.A] if r.A else r.seats
    if not r.find(lambda f: any(f.moved(r.T, seat, None, "fell") for seat in seats)):
        return False
    return r.W is None or any(f.month == r.W and built(f, r.T, r.A) for f in r.record.facts)


def aided(r):
    return r.fact.aiders == r.CS and r.fact.entry["defender"] == r.B


def turned(r):
    aid = sum(sum(points.values()) for points in r.fact.facts["aid"].values())
    return r.fact.result == "failure" and r.fact.entry["margin"] + aid > 0


def repaid(kind):
    def holds(r):
        owed = any(f.month == r.W and f.favour(r.B, r.A) == kind for f in before(r))
        return owed and r.fact.favour(r.A, r.B)

    return holds


def betrayed(kind):
    def holds(r):
        favour = r.record.betrayed(r.fact)
        ours = favour and (r.fact.by, r.fact.target) == (r.A, r.B)
        return ours and (favour.month, favour.favour(r.B, r.A)) == (r.W, kind)

    return holds


def betrayal(r, by, target, month):
    return any(f.month == month and r.record.betrayed(f) for f in r.record.attacks(by, target))


def answered(r):
    fact, theirs = r.fact, r.record.attacks(r.B, r.fact.by, r.fact)
    ours = fact.attack and fact.target == r.B and r.A in (None, fact.by)
    return ours and theirs and theirs[0].month == r.W


def feud(r, one, other, until=None):
    """The count and first month of the attacks between two who have both made one."""
    blows = r.record.between(one, other, until)
    return len({f.by for f in blows}) == 2 and len(blows) > 2 and (len(blows), blows[0].month)


def overtook(r):
    scores, (old, since) = r.month.end.scores, r.record.leader(r.now - 1)
    if r.record.leader(r.now) != (r.A, r.now) or old != r.B or r.M not in (None, since):
        return False
    return r.N in (None, scores[r.A]) and r.K in (None, scores.get(r.B))


def began(r):
    realm = r.month.end.lands.realms[r.A]
    r.seat = r.A
    lands = realm.territory == r.N if r.N else (r.LS or []) == [land.key for land in realm.lands]
    return (
        not r.now
        and r.R in (None, r.A)
        and lands
        and r.T in (None, *(city.key for city in realm.cities))
    )


def passed(r, place, *, gained):
    sides = (None, r.A) if gained else (r.A, None)
    return r.find(lambda f: f.moved(place, *sides))


def event_changed(sign):
    def holds(r):
        name = {"city": "cities", "resource": "resources"}.get(r.S, r.S)
        return r.find(lambda f: all([seat, name, sign * r.N] in f.changes for seat in r.CS))

    return holds


def aspect_changed(sign):
    return lambda r: r.find(lambda f: [r.A or "", f"{r.A or ''}:{r.Q}", sign * r.N] in f.changes)


def field(kind, garrison=False):
    def holds(r):
        facts = {"ours": r.N, "theirs": r.K} if "battle" in kind else {"turns": r.N, "needed": r.K}
        return r.find(
            lambda f: (
                f.kind == f"field {kind}"
                and r.A in (None, f.by)
                and r.B in (None, f.target)
                and r.L in (None, f.province)
                and not (garrison and f.target)
                and all(value in (None, f.facts.get(key)) for key, value in facts.items())
                and r.V in (None, f.facts.get("victory", "").replace("_", " "))
            )
        )

    return holds


def decreed(outcome, *, won=True):
    def holds(r):
        return all(
            r.find(
                lambda f, at=at: (
                    (f.outcome, f.won) == (outcome, won)
                    and r.A in (None, f.by)
                    and r.B in (None, f.target)
                    and at in (None, f.province)
                    and r.V in (None, f.edict.get("building", "").replace("_", " "))
                )
            )
            for at in r.LS or [r.L]
        )

    return holds


GOALS = {
    "win new land": lambda r, f: f.outcome == "territory",
    "lay in stores": lambda r, f: f.outcome == "resources",
    "found a City": lambda r, f: f.outcome == "cities",
    "advance in S": lambda r, f: f.outcome == r.S,
    "earn the byword Q": lambda r, f: (f.outcome, f.edict.get("aspect")) == ("create", r.Q),
    "make more of Q": lambda r, f: (f.outcome, f.edict.get("aspect")) == ("increase", r.Q),
    "carry out Q": lambda r, f: f.edict["title"] == r.Q,
    "(?:profit from|steal a march on) B": lambda r, f: not f.meant(r.B),
    "invade B": lambda r, f: aimed(f, "invade"),
    "raid B": lambda r, f: aimed(f, "raid"),
    "sabotage B": lambda r, f: aimed(f, "sabotage"),
    "steal the renown of B": lambda r, f: f.theft,
    "fasten the words Q on B": lambda r, f: f.edict.get("aspect") == r.Q,
    "(?:send B a gift)": lambda r, f: f.kindly,
    "cede land to B": lambda r, f: f.meant(r.B).get("territory") == 1,
    "meddle in the affairs of B": lambda r, f: True,
    "collect the tax again": lambda r, f: f.outcome == "windfall",
    "levy troops in L": lambda r, f: (f.outcome, f.province) == ("levy", r.L),
    "annex L": lambda r, f: (f.outcome, f.province) == ("annex", r.L),
    "improve the \\w+ in L": lambda r, f: (f.outcome, f.province) == ("improve", r.L),
    "ambush B’s army in L": lambda r, f: (f.outcome, f.province) == ("ambush", r.L),
    "bribe B’s army in L": lambda r, f: (f.outcome, f.province) == ("bribe", r.L),
    "undermine the defences of L": lambda r, f: (f.outcome, f.province) == ("sap", r.L),
    "incite L to rise against B": lambda r, f: (f.outcome, f.province) == ("incite", r.L),
}


def each_changed(sign, outcome=None):
    return lambda r: all(
        r.find(lambda f, s=s: f.changed(r.A, pool(r.A, s), sign) and outcome in (None, f.outcome))
        for s in r.SS
    )


def settled(r):
    def one(fact, land):
        on_map = (fact.kind, fact.by, fact.province) == ("field settled", r.A, land)
        return on_map or fact.moved(land, None, r.A)

    return all(r.find(lambda f, land=land: one(f, land)) for land in r.LS)


def claimed(r):
    return all(
        r.find(
            lambda f, s=s: (
                f.kind == "claimed" and (f.by, f.facts["pool"]) == (r.A, f"{r.B or r.A}:{s}")
            )
        )
        for s in r.SS
    )


CLAUSES = {
    "(?:settled|claimed|sent settlers to|raised the flag over) LS / added LS to the realm": settled,
    "resettled LS / reclaimed LS from the wild": lambda r: (
        settled(r)
        and all(
            any(t.place.key == land and t.giver for f in r.record.facts for t in f.transfers)
            for land in r.LS
        )
    ),
    "received LS": lambda r: all(
        r.fact.moved(at, s, r.A) for at in r.LS for s in {r.fact.by, r.fact.target} - {r.A}
    ),
    "parted with LS": lambda r: all(r.find(lambda f, at=at: lost(f, r.A, at)) for at in r.LS),
    ("laid in stores / filled the storehouses / put goods by / stocked the barns"): lambda r: (
        r.find(lambda f: f.changed(r.A, "resources", 1))
    ),
    "parted with some stores": lambda r: r.find(lambda f: f.changed(r.A, "resources", -1)),
    (
        "(?:grew|advanced|gained|made strides) in SS / "
        "(?:made more of|lived up to|gave new force to) SS"
    ): each_changed(1),
    "(?:declined in|lost ground in|heard less of) SS / saw SS fade": each_changed(-1),
    "took SS for a watchword / put SS on the royal arms / adopted SS as a motto": each_changed(
        1, "create"
    ),
    "saw no change in SS": lambda r: all(
        r.find(lambda f, s=s: f.changed(r.A, pool(r.A, s), 0)) for s in r.SS
    ),
    "carried out SS": lambda r: all(
        r.did(lambda f, s=s: f.won and f.edict["title"] == s) for s in r.SS
    ),
    (
        "learned SS from defeat / came out of defeat with SS for a motto / "
        "took SS to heart in defeat / answered a defeat by pinning SS on B"
    ): claimed,
    ("(?:failed|tried in vain) to GS(?:, and met with a firm refusal)?"): lambda r: r.goals_hold(
        "failure"
    ),
    ("(?:dropped a plan|gave up trying) to GS / set out to GS, but drew back"): lambda r: (
        r.goals_hold("withdrawn")
    ),
    (
        "(?:found it too late to|could no longer) GS / had meant to GS, but no longer could"
    ): lambda r: r.goals_hold("lapsed"),
    "tried to GS, and met with a firm refusal": lambda r: (
        r.goals_hold("failure") and r.fact.opposed
    ),
    "(?:in rivalry with|to keep up with) B": lambda r: r.did(lambda f: f.won),
    "(?:levied troops|raised a levy) in LS / called LS to arms": decreed("levy"),
    "collected the tax again / squeezed the taxpayers / filled the treasury": decreed("windfall"),
    "(?:improved|enlarged) the V in LS": decreed("improve"),
    "(?:laid siege to|besieged|drew siege lines around) LS": lambda r: all(
        r.did(lambda f, at=at: (f.kind, f.province) == ("field besieged", at)) for at in r.LS
    ),
}

SENTENCES = {
    "A founded a City in a distant land": lambda r: r.did(
        lambda f: f.changed(r.A, "cities", 1) and not f.transfers
    ),
    "A struck at the S of B, and found nothing left to harm": lambda r: r.did(
        lambda f: f.harmful and f.changed(r.B, r.S, 0)
    ),
    (
        "A (took|seized|captured) L from B / "
        "A (marched on|invaded) B, and (took|came away with) L / B lost L to A / "
        "the armies of A wrested L from B / B had to yield L to A / "
        "the gates of L opened to A, and closed on B"
    ): lambda r: r.did(lambda f: took(r, f)),
    "A went on to take L from B / B then lost L to A as well": took_too,
    (
        "A won back L from B(, having lost it W)? / A drove B out of L, lost W / "
        "L, lost W, returned from B to A"
    ): retook,
    ("L had by then been conquered N times / that made N conquests of L"): lambda r: (
        took(r, r.fact) and sum(took(r, f) for f in before(r)) + 1 == r.N
    ),
    (
        "B (put up no defence|let it happen|sent no army to stop it) / "
        "not a sword was drawn in B / the gates of B stood open"
    ): lambda r: r.fact.target == r.B and not r.fact.opposed,
    "A ceded L to B / A made B a present of L": lambda r: r.did(lambda f: f.moved(r.L, r.A, r.B)),
    (
        "A (raided|plundered the stores of) B / "
        "raiders from A carried off the goods of B / B lost stores to raiders from A"
    ): lambda r: r.did(
        lambda f: f.changed(r.A, "resources", 1) and f.changed(r.B, "resources", -1)
    ),
    (
        "A (sabotaged|undermined) the S of B / "
        "(Agents of|Saboteurs from) A (struck at|set back) the S of B / "
        "the S of B suffered at the hands of A"
    ): lambda r: r.did(lambda f: f.changed(r.B, r.S, -1)),
    ("A dimmed the fame of B for Q / A robbed B of some credit for Q"): lambda r: r.did(
        lambda f: f.changed(r.B, f"{r.B}:{r.Q}", -1)
    ),
    (
        "A fastened the words Q on B / A saddled B with the byword Q / "
        "thanks to A, people began to say Q of B"
    ): lambda r: r.did(lambda f: f.changed(r.B, f"{r.B}:{r.Q}", 1)),
    (
        "A helped B to advance in S / A made a gift to the S of B / "
        "the S of B grew by a gift from A"
    ): lambda r: r.did(lambda f: f.kindly and f.changed(r.B, r.S, 1)),
    (
        "A sent stores to B, as a gift / A sent B a caravan of gifts / "
        "B received a gift of stores from A"
    ): lambda r: r.did(lambda f: f.kindly and f.changed(r.B, "resources", 1)),
    "A (got the better of|took a hand in the affairs of) B with Q": lambda r: r.did(
        lambda f: f.won and f.edict["title"] == r.Q
    ),
    (
        "B (threw back|beat off) an invasion by A / A invaded, but B held the border / "
        "the armies of A broke against the defences of B"
    ): ended("invade", "failure", True),
    "A invaded B, met no defence, and still failed": ended("invade", "failure", False),
    (
        "A marched on B, but turned back / "
        "A threatened B with invasion, and thought better of it / "
        "an invasion of B by A was called off / "
        "A massed an army against B, then sent it home"
    ): ended("invade", "withdrawn"),
    "B (drove off raiders from|beat off a raid by) A": ended("raid", "failure", True),
    "raiders from A came home from B with nothing": ended("raid", "failure"),
    (
        "a raid on B by A was called off / A threatened B with a raid, and thought better of it"
    ): ended("raid", "withdrawn"),
    ("B (caught saboteurs from|foiled a plot by) A / agents of A found B too well guarded"): ended(
        "sabotage", "failure", True
    ),
    ("saboteurs from A bungled their work in B / a plot by A against B miscarried"): ended(
        "sabotage", "failure"
    ),
    (
        "a plot by A against B was called off / "
        "A threatened B with sabotage, and thought better of it / "
        "A called the saboteurs home from B"
    ): ended("sabotage", "withdrawn"),
    (
        "A (founded the City|raised the walls) of T in L / in L, A built the City of T / "
        "A gave a charter to T, a new City in L"
    ): lambda r: r.did(lambda f: built(f, r.T, r.A, r.L)),
    "A built a City, but had no land left for it to stand on": lambda r: r.did(
        lambda f: f.changed(r.A, "cities", 1) and not any(t.taker for t in f.transfers)
    ),
    (
        "A (set the whole world talking of|gave the age a new name:|kept the world talking of) Q"
    ): lambda r: r.did(lambda f: f.won and f.edict.get("world") and f.edict["aspect"] == r.Q),
    "B had stood against it": lambda r: r.fact.opposed and r.fact.entry["defender"] == r.B,
    ("the price, for A, was the loss of LS / A gave up LS to pay for it"): lambda r: all(
        r.fact.moved(place, r.A, None, "burned") for place in r.LS
    ),
    "the people of T moved, and built again in L": lambda r: r.find(
        lambda f: any(
            (t.place.key, t.cause, t.land.key) == (r.T, "moved", r.L) for t in f.transfers
        )
    ),
    (
        "A lost the City of T too / "
        "the City of T(, which A had founded W,)? fell with the land / "
        "with the land fell T, founded by A W"
    ): fell,
    (
        "CS had honoured a pledge to B / B had called on a pledge, and CS had come / "
        "CS had stood beside B, as promised"
    ): aided,
    (
        "CS honoured a pledge to B, but in vain / even the promised help of CS could not save B / "
        "CS had come to help B, as promised, and it was not enough"
    ): lambda r: aided(r) and r.fact.won,
    "B had no other defence / that aid was the whole defence of B": lambda r: (
        r.fact.entry["defender"] == r.B and r.fact.aiders and not r.fact.facts["defence"]
    ),
    "that aid turned the day / without that aid, the day would have been lost": turned,
    ("so A repaid the gift that B had sent W / A had not forgotten the gift from B W"): repaid(
        "gift"
    ),
    "so A repaid the aid that B had given W / A had not forgotten the aid of B W": repaid("aid"),
    (
        "the attack was a betrayal: B had sent A a gift W / "
        "such were the thanks of A for the gift from B W"
    ): betrayed("gift"),
    (
        "the attack was a betrayal: B had come to the defence of A W / "
        "such were the thanks of A for the aid of B W"
    ): betrayed("aid"),
    "A had not forgiven the treachery of B W": lambda r: (
        r.did(lambda f: f is r.fact and f.attack) and betrayal(r, r.B, r.A, r.W)
    ),
    (
        "the attack answered one by B W / A had not forgotten the attack by B W / "
        ""
        "the grudge went back to the attack by B W"
    ): answered,
    (
        "that made N attacks between A and B, the first W: it had become a feud / "
        "after N attacks, the quarrel that A and B began W was a feud / "
        "it was the N clash in the feud that A and B began W / "
        "the feud between A and B, begun W, had seen its N clash"
    ): lambda r: (
        r.fact.attack
        and {r.A, r.B} == {r.fact.by, r.fact.target}
        and feud(r, r.A, r.B, r.fact) == (r.N, r.W)
    ),
    (
        "it was the N attack by A on B, and none had been returned / "
        "for the N time A had picked on B, who had never struck back"
    ): lambda r: (
        r.fact.by == r.A
        and len(r.record.attacks(r.A, r.B, r.fact))
        == r.N
        == len(r.record.between(r.A, r.B, r.fact))
    ),
    ("(It was a peace offering, for|Yet) the two had come to blows W"): lambda r: (
        r.fact.kindly and r.record.between(r.fact.by, r.fact.target, r.fact)[-1].month == r.W
    ),
    "it was the N gift from A to B": lambda r: (
        r.fact.by == r.A and sum(f.favour(r.A, r.B) == "gift" for f in before(r)) + 1 == r.N
    ),
    (
        "A (held|ruled over) (LS|N lands) / A ruled (LS|N lands) from the City of T / "
        "from the City of T, A governed (LS|N lands) / "
        "A kept court at T, and held (LS|N lands) / A had a crown, and no land / "
        "R (held court for|gathered the court of) A / "
        "A entered the new age with (LS|N lands|no land)(, and a court at T)? / "
        "the new age found A (at T, )?in possession of (LS|N lands) / "
        "the new age found A without land / R led the court of A into a new age / "
        "a new age opened for R and the court of A"
    ): began,
    (
        "(Travellers spoke of|The almanacs said|The realm went by the words) SS / "
        "(The realm was known abroad for|Envoys wrote home of) SS"
    ): lambda r: [*r.month.end.countries[r.seat].aspects] == r.SS,
    "a comet": lambda r: r.find(lambda f: f.kind == "happened"),
    "CS (each )?gained N S": event_changed(1),
    "CS (each )?lost N S": event_changed(-1),
    "(A’s?|The world’s) Aspect Q rose by N": aspect_changed(1),
    "(A’s?|The world’s) Aspect Q fell by N": aspect_changed(-1),
    "the game master gave N S to A": lambda r: r.find(
        lambda f: [f.facts.get(key) for key in ("country", "pool", "amount")] == [r.A, r.S, r.N]
    ),
    "so A came by LS": lambda r: all(passed(r, place, gained=True) for place in r.LS),
    "so A had to give up LS": lambda r: all(passed(r, place, gained=False) for place in r.LS),
    (
        "A ended the month in ruin, without an acre of land / "
        "ruin had come to A: not one land remained"
    ): lambda r: r.record.ruined(r.A, r.now),
    "A had land again, after the ruin that came W": lambda r: (
        r.W in r.record.months
        and r.record.ruined(r.A, r.W)
        and r.month.end.countries[r.A].territory
    ),
    (
        "A stood first among the powers, with N points? / "
        "A overtook B as the foremost power, by N points? to K / "
        "the lead passed from B to A, by N points? to K / "
        "B gave way to A at the head of the powers, by N points? to K / "
        "B took the lead in month M, but now fell behind A, by N points? to K / "
        "the lead that B had taken in month M passed to A, by N points? to K"
    ): overtook,
    (
        "so the episode ended(, with CS foremost)? / "
        "so the episode ended, with the honours shared by CS / the game went to CS"
    ): lambda r: r.find(lambda f: f.facts.get("winners") == (r.CS or [])),
    "A (annexed|bought the allegiance of) L": decreed("annex"),
    ("A ambushed the army of B in L / in L, the army of B walked into an ambush by A"): decreed(
        "ambush"
    ),
    (
        "A bribed the army of B in L to sit out the month / "
        "in L, the army of B took the gold of A and stayed in camp"
    ): decreed("bribe"),
    "A undermined the walls of B at L": decreed("sap"),
    "A incited L to rise against B, and took it": decreed("incite"),
    "A (founded a realm|raised a first banner) in L": field("founded"),
    (
        "A destroyed an army of B in L, by N to K / "
        "in L, A beat B in battle, by N to K / B lost an army to A in L, by N to K"
    ): field("battle_won"),
    "A attacked B in L and lost, by N to K": field("battle_lost"),
    "A met B in L, N to K, and turned back": field("battle_drawn"),
    "A overcame the garrison of L": field("battle_won", True),
    "the garrison of L routed A": field("battle_lost", True),
    "the garrison of L held off A": field("battle_drawn", True),
    "the siege of L by A failed": field("siege_failed"),
    "an army of A was cut down as it fell back on L": field("cut_down"),
    "A had no troop left to besiege L": field("abandoned"),
    "unpaid soldiers of A deserted in L": field("deserted"),
    "A had held a claim to V for N of K turns": field("claimed"),
    "the claim of A to V was broken": field("claim_lost"),
    "A laid down the crown": field("resigned"),
    "the realm of A fell": field("defeated"),
}


def happened(test):
    """A headline's claim, in which A or B may be left unsaid."""
    return lambda r: r.find(
        lambda f: r.A in (None, f.by) and r.B in (None, f.target) and test(r, f)
    )


def clause(pattern):
    """A headline that says no more than a clause, of some country if it names none."""

    def holds(r):
        r.LS = [r.L]
        test = next(test for key, test in CLAUSES.items() if pattern in key)
        for seat in [r.A] if r.A else r.seats:
            r.A = seat
            if test(r):
                return True
        return False

    return holds


HEADLINES = {
    "The Powers of the Age / How Things Stood / a New Age / The Story Resumes": lambda r: not r.now,
    "The Ink Is Still Wet": lambda r: not r.month.finished,
    "a Blank Page": lambda r: not any(f.entry for f in r.facts),
    ("a Quiet Month / Ledgers and Ploughshares / Small Matters / The Courts at Work"): lambda r: (
        not any(t.giver and t.taker for f in r.facts for t in f.transfers if f.entry)
    ),
    "(The Road to|New Hearths in|The Settling of|. Flag over) L": clause("raised the flag"),
    "(. New Watchword|New Ways) in A": happened(lambda r, f: f.won and f.outcome == "create"),
    "(The Full Barns of|. Good Year in) A": clause("laid in stores"),
    (
        "(The Taking of|The War for|. New Flag over|The Conquest of|The Fall of|The Return of) L / "
        "L (in the Hands of|Restored to) A / L Won Back"
    ): happened(took),
    "The Gift of L": happened(lambda r, f: f.moved(r.L, f.by, f.target)),
    "(Raiders in|The Plunder of|Lean Days in) B": happened(lambda r, f: f.won and aimed(f, "raid")),
    "(Sabotage|Dark Work) in B / The Hidden Hand of A": happened(lambda r, f: f.won and f.harmful),
    "The Stolen Laurels of B / B Outshone": happened(lambda r, f: f.won and f.theft),
    "(. New Name for|What They Said of|Talk against) B / The Whispers of A": happened(
        lambda r, f: f.won and f.outcome == "create"
    ),
    "(. Gift|An Olive Branch) for B / The (Open Hand|Bounty) of A": happened(
        lambda r, f: f.won and f.kindly
    ),
    "The Affair of A and B": happened(lambda r, f: f.won),
    (
        "B Unconquered / The (Stand of|Plot against) B / (The Humbling of|Empty Carts for) A"
    ): happened(lambda r, f: f.harmful and f.result == "failure"),
    (
        "The War That Never Was / Drums on the Border of B / "
        "(The Retreat of|Second Thoughts in|Cold Feet in) A"
    ): happened(lambda r, f: f.harmful and f.result == "withdrawn"),
    "The (Founding|Bells|Walls) of T": happened(lambda r, f: built(f, r.T)),
    "a City for A": happened(lambda r, f: f.changed(r.A, "cities", 1)),
    "The (Fall|Last Days) of T": fell,
    "The Price of L": lambda r: any(
        f.moved(r.L, seat, None, "burned") for f in r.facts for seat in r.seats
    ),
    "The Age of Q": happened(
        lambda r, f: f.won and f.edict.get("world") and f.edict["aspect"] == r.Q
    ),
    ("a Pledge Honoured / A to the Rescue / B Not Alone / The Word of A"): lambda r: r.find(
        lambda f: f.aiders and r.A in (None, *f.aiders) and r.B in (None, f.entry["defender"])
    ),
    "The Betrayal of B / The (Treachery|Ingratitude) of A": happened(
        lambda r, f: r.record.betrayed(f)
    ),
    "The Revenge of A": happened(
        lambda r, f: f.attack and any(betrayal(r, f.target, f.by, month) for month in range(r.now))
    ),
    ("(Bad Blood between|The Feud of|No Peace between) A and B / A against B, Again"): happened(
        lambda r, f: f.attack and feud(r, r.A, r.B, f)
    ),
    "The Ruin of A": lambda r: r.record.ruined(r.A, r.now),
    "A Risen Again": lambda r: (
        r.month.end.countries[r.A].territory > 0 == r.month.start.countries[r.A].territory
    ),
    "A in the Ascendant / The Rise of A": lambda r: r.record.leader(r.now) == (r.A, r.now),
    "The Eclipse of B": lambda r: r.record.leader(r.now - 1)[0] == r.B != r.record.leader(r.now)[0],
    "(The Purchase of|. Charter for) L": decreed("annex"),
    "(The Ambush at|Arrows in) L": decreed("ambush"),
    "The Idle Army of B / Gold in the Camp at L": decreed("bribe"),
    "Under the Walls of L": decreed("sap"),
    "The Rising of L": decreed("incite"),
    "(The Works at|Scaffolding over) L": decreed("improve"),
    "(The Muster at|Drums in) L": decreed("levy"),
    "The (Collectors|Treasury) of A": decreed("windfall"),
    "The (Battle|Field) of L / Victory for A at L": field("battle_won"),
    "The Rout at L": field("battle_lost"),
    "The Standoff at L": field("battle_drawn"),
    "The Siege of L / A at the Gates of L": field("besieged"),
    "L Unbroken": field("siege_failed"),
    "The Retreat to L": field("cut_down"),
    "The Relief of L": field("abandoned"),
    "The Unpaid Army of A": field("deserted"),
    "A within Reach of Victory": field("claimed"),
    "The Broken Claim of A": field("claim_lost"),
    "The Abdication of A": field("resigned"),
    "The Last Days of A": field("defeated"),
    "The Triumph of CS": lambda r: r.find(lambda f: f.facts.get("winners") == r.CS),
}


def holder(r, place):
    return r.record.last.end.lands.holder(place)


def placed(r):
    scores = r.month.end.scores
    rank = 1 + sum(score > scores[r.seat] for score in scores.values())
    return (r.A, r.K or 1, r.N) == (r.seat, rank, scores[r.seat])


def size(r):
    """The realm's lands at the start and at the end."""
    return r.record.first.end.countries[r.seat].territory, r.month.end.countries[r.seat].territory


def spoils(r):
    def conquered(land):
        return any(aimed(f, "invade") and f.moved(land, f.target, r.seat) for f in r.facts)

    return all(holder(r, land) == r.seat and conquered(land) for land in r.LS)


def counted(*kinds, side="by"):
    kinds = [f"field {kind}" for kind in kinds]
    return lambda r: sum(f.kind in kinds and getattr(f, side) == r.seat for f in r.facts) == r.N


def favours(r, giver, receiver, kind):
    return sum(f.favour(giver, receiver) == kind for f in r.facts) == r.N


def fate(kind):
    def named(r, f):
        return r.A in f.facts["winners"] if kind == "won" else f.by == r.A

    return lambda r: (
        r.seat == r.A
        and r.find(lambda f: f.kind == f"field {kind}" and f.month == r.M and named(r, f))
    )


EPILOGUES = {
    "LS had been lost, and won back / there had been dancing when LS came home": lambda r: (
        spoils(r) and all(r.find(lambda f, at=at: lost(f, r.seat, at)) for at in r.LS)
    ),
    "(There was less cheering in )?B(,| had been) attacked by A N times": lambda r: (
        r.seat in (r.A, r.B) and len(r.record.attacks(r.A, r.B)) == r.N
    ),
    "later ages called it golden.* / every ruler since .* / the statues are .*": lambda r: (
        r.seat in r.state.winners
    ),
    "with one more month, .* / it was very nearly the greatest reign of the age": lambda r: (
        0.9 <= r.month.end.scores[r.seat] / max(r.month.end.scores.values()) < 1
    ),
    "the court historian did .* / the songs of that time .* / the heir promised .*": lambda r: (
        r.month.end.scores[r.seat] == min(r.month.end.scores.values())
    ),
    (
        "A ended above all the rest, with N points? / "
        "A ended (equal )?K, with N points? / history placed A (equal )?K, with N points?"
    ): placed,
    "A took the lead in month M, and ended first with N points?": lambda r: (
        placed(r) and r.record.leader(r.now) == (r.A, r.M)
    ),
    "so closed this chapter for A / here the annals leave A": lambda r: r.seat == r.A,
    (
        "the realm had grown from N lands? to K / from N lands?, the realm had spread to K"
    ): lambda r: size(r) == (r.N, r.K) and r.N < r.K,
    "the realm had shrunk from N lands? to K": lambda r: size(r) == (r.N, r.K) and r.N > r.K,
    "the realm ended as it began, with N lands?": lambda r: size(r) == (r.N, r.N),
    "the realm never rose from the ruin of month M": lambda r: (
        r.M in r.record.months and r.record.ruined(r.seat, r.M) and not size(r)[1]
    ),
    "it had risen from the ruin of month M": lambda r: (
        r.M in r.record.months and r.record.ruined(r.seat, r.M) and size(r)[1]
    ),
    "(The spoils of war included|The army had brought home|The sword had won) LS": spoils,
    ("B still held L, taken in month M / exiles still sang of L, lost to B in month M"): lambda r: (
        holder(r, r.L) == r.B and r.find(lambda f: f.month == r.M and f.moved(r.L, r.seat, r.B))
    ),
    "people still wept for T, lost in month M": lambda r: (
        not holder(r, r.T) and r.find(lambda f: f.month == r.M and lost(f, r.seat, r.T))
    ),
    (
        "T, founded in month M, stood as the monument of the reign / "
        "the bells of T had rung since month M / "
        "the masons of month M had left T behind them"
    ): lambda r: holder(r, r.T) == r.seat and r.find(lambda f: f.month == r.M and built(f, r.T)),
    "(The reign left the new Cities of|The masons had built) LS": lambda r: all(
        holder(r, city) == r.seat and r.find(lambda f, city=city: f.month and built(f, city))
        for city in r.LS
    ),
    (
        "the feud with B, begun in month M, had run to N attacks / "
        "since month M, N blows had been traded with B / "
        "children were taught to hate B, after N attacks either way since month M"
    ): lambda r: feud(r, r.seat, r.B) == (r.N, r.M),
    "A had attacked B N( times)?": lambda r: (
        r.seat == r.A and len(r.record.attacks(r.A, r.B)) == r.N
    ),
    "A had attacked nobody / no neighbour had cause to fear A": lambda r: (
        r.seat == r.A and not r.did(lambda f: f.attack)
    ),
    ("the betrayal of B in month M was left out of the official history"): lambda r: betrayal(
        r, r.seat, r.B, r.M
    ),
    "the treachery of A in month M was never forgotten": lambda r: betrayal(r, r.A, r.seat, r.M),
    (
        "A had N( times)? (kept a pledge to|answered the call of) B / "
        "toasts were drunk to A, who had N( times)? kept a pledge to B"
    ): lambda r: r.seat in (r.A, r.B) and favours(r, r.A, r.B, "aid"),
    "A had sent gifts to B N( times)?": lambda r: r.seat == r.A and favours(r, r.A, r.B, "gift"),
    (
        "asked to sum up A, posterity said Q / over the royal tomb they carved Q / "
        "the schoolbooks head the chapter on A with Q / "
        "when the rest was forgotten, people still said Q of A"
    ): lambda r: r.A in (None, r.seat) and r.Q in r.state.countries[r.seat].own_aspects(),
    "rivals had the last word on A, and it was Q": lambda r: (
        r.seat == r.A and r.Q in r.state.countries[r.A].imposed
    ),
    "A won the game in month M": fate("won"),
    "A laid down the crown in month M": fate("resigned"),
    "the realm of A fell in month M": fate("defeated"),
    ("A (kept a throne to the end, but not the victory|outlasted the war)"): lambda r: (
        r.seat == r.A and r.A in r.state.countries and r.A not in r.state.field.winners
    ),
    (
        "the reign had added N Provinces? in peace / settlers and envoys had gained N Provinces?"
    ): counted("settled", "annexed"),
    "the generals had sought and won N battles?": counted("battle_won"),
    "the army had taken N Provinces? from rivals": counted("captured"),
    "rivals had carried off N Provinces?": counted("captured", side="target"),
}
