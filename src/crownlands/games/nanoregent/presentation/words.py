"""NanoRegent's events and things, in words."""

from collections.abc import Mapping

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, apart, counted, listed, quoted, sentence
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.odds import Odds
from crownlands.games.nanoregent.engine.pools import label
from crownlands.games.nanoregent.engine.settling import rolled_total

_SENTENCES = {
    "founded": "{country:*} entered history{known}.",
    "sealed": "{Who} sealed this month’s Edicts.",
    "resealed": "The sealed Edicts of {seat} were rewritten.",
    "all_sealed": "Every seal is set: {total} to reveal.",
    "revealed": "{Who} revealed {title:*}, to {aim}, with {points}.",
    "opposed": "{Who} opposed it with {points}.",
    "allowed": "{Who} did not oppose it.",
    "pressed": "{Who} pressed on.",
    "objected": "{Who} challenged {users} use of {pool:*}.",
    "struck": "{Who} struck out {users} use of {pool:*}.",
    "rolled": "{Who} rolled {ours}, against {theirs}.",
    "settled": "{title:*} {verdict}.{effects}{burns}",
    "consoled": "{Who} gained a free Aspect from the defeat.",
    "claimed": "{Who} gave {holder} the Aspect {pool:*}.",
    "narrated": "{Who} told of {title:*}: {text}",
    "cities_lost": "{Who} lost {cities} for want of Territory.",
    "adjusted": "The game master {verb} 1 {pool} {way} {holder}.",
    "income": "{Who} gained {income} of income.",
    "renewed": "{Who} placed {points}.",
    "shifted": "{Who} shifted a point from {source} to {to}.",
    "voted": "{Who} {vote}.",
    "ended": "The episode is over.{victory}",
}
_SINGULAR = {"cities": "City", "resources": "Resource"}
_SIGNS = {-1: "−", 0: "0", 1: "+"}


class Voice:
    """Puts countries, edicts and events into words for one reader, who is "you"."""

    sentences = _SENTENCES

    def __init__(
        self, names: Mapping[str, str], reader: str, players: Mapping[str, str] = {}
    ) -> None:
        """`names` are the countries'. `players` has the seats that go by another name."""
        self._names, self._players = names, players
        self.reader = reader

    def player(self, seat: str) -> str:
        return "the game master" if seat == GM else self._players.get(seat, seat)

    def name(self, seat: str) -> str:
        """A country with no name of its own goes by its player's."""
        name = self._names.get(seat, seat)
        return self.player(seat) if name == seat else name

    def who(self, seat: str) -> str:
        return "you" if seat == self.reader else apart(self.name(seat))

    def subject(self, seat: str) -> str:
        name = self.who(seat)
        return name.capitalize() if seat in (self.reader, GM) else name

    def whose(self, seat: str) -> str:
        return "your" if seat == self.reader else f"{self.who(seat)}’s"

    def itself(self, seat: str) -> str:
        return "yourself" if seat == self.reader else "itself"

    def points(self, points: Mapping[str, int], user: str) -> str:
        """Such as "3 Might and 1 of Poland’s Pacifist"."""
        return listed(self._points(pool, count, user) for pool, count in points.items())

    def aim(self, edict: Json) -> str:
        """What an edict is for, to follow "to"."""
        outcome, target = edict["outcome"], edict.get("target")
        aspect = apart(edict.get("aspect", ""))
        match outcome:
            case "create" if target:
                return f"make {self.who(target)} {aspect or '…'}"
            case "create":
                return f"become {aspect or '…'}"
            case "increase":
                whose = f"{self.whose(target)} " if target else ""
                return f"strengthen {whose}{aspect or 'an Aspect'}"
        named = {"cities": "found a City", "story": "shape the story"}
        aim = named.get(outcome, f"gain {amount(outcome, 1)}")
        return f"{aim} in a contest with {self.who(target)}" if target else aim

    def verdict(self, settled: Json) -> str:
        entry = settled["entry"]
        if entry["result"] == "lapsed":
            return f"lapsed, as {settled['reason']}"
        resisted = f"{self.whose(entry['defender'])} defence" if settled["defence"] else None
        if entry["result"] == "withdrawn":
            return f"was withdrawn in the face of {resisted}" if resisted else "was withdrawn"
        verb = "succeeded" if entry["result"] == "success" else "failed"
        margin = f"by {abs(entry['margin'])}" if entry["margin"] else "on a tie"
        return f"{verb} {margin} against {resisted}" if resisted else f"{verb} {margin}"

    def effects(self, settled: Json) -> str:
        """What a success changed, in whole sentences."""
        told = []
        for seat, pool, change in settled["changes"]:
            if ":" not in pool:
                verb = "gained" if change > 0 else "lost"
                told.append(f"{self.subject(seat)} {verb} {amount(pool, abs(change))}.")
            elif not change:
                told.append(f"{apart(label(pool))} could rise no further.")
            elif settled["entry"]["edict"]["outcome"] == "create":
                told.append(f"{self.subject(seat)} became {apart(label(pool))}.")
            else:
                told.append(f"{self.subject(seat)} gained {change} {apart(label(pool))}.")
        return " ".join(told)

    def burns(self, settled: Json) -> str:
        entry = settled["entry"]
        sides = ((entry["by"], settled["burned"]), (entry.get("defender"), settled["resisted"]))
        return " ".join(
            f"{self.subject(seat)} burned {self.points(points, seat)}."
            for seat, points in sides
            if points
        )

    def tell(self, event: Event) -> Sentence | None:
        """An event as a sentence, or None if it is not worth one."""
        if (template := self.sentences.get(event.kind)) is None:
            return None
        seat = event.seat or ""
        return sentence(template, {"Who": self.subject(seat), **_values(event, seat, self)})

    def _points(self, pool: str, count: int, user: str) -> str:
        holder, colon, _ = pool.partition(":")
        if colon and holder != user:
            return f"{count} of {self.whose(holder)} {apart(label(pool))}"
        return amount(pool, count)


def amount(pool: str, count: int) -> str:
    if pool in _SINGULAR:
        return counted(count, _SINGULAR[pool])
    return f"{count} {apart(label(pool))}"


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def percent(odds: Odds, places: int = 0) -> str:
    """A chance as a percentage. Only what is certain reads 0% or 100%."""
    share, step = 100 * odds.chance, 10**-places
    if odds.wins in (0, odds.rolls):
        return f"{share:.0f}%"
    if round(share, places) in (0, 100):
        return f"<{step:g}%" if share < 1 else f">{100 - step:g}%"
    return f"{share:.{places}f}%"


def tell(event: Event, reader: str) -> Sentence | None:
    """An event as a sentence for the reader, or None if it is not worth one."""
    return Voice(event.facts.get("names", {}), reader, event.facts.get("players", {})).tell(event)


def _values(event: Event, seat: str, voice: Voice) -> Json:
    """What fills the blanks of an event's sentence. Most facts read alike in any event."""
    facts = event.facts
    values = {**facts, "seat": voice.player(seat)}
    values |= {key: label(facts[key]) for key in ("pool", "source", "to") if key in facts}
    if "country" in facts:
        own = facts["country"] == seat
        values["holder"] = voice.itself(seat) if own else voice.who(facts["country"])
    match event.kind:
        case "founded":
            known = f", known as {listed(map(apart, facts['aspects']))}" if facts["aspects"] else ""
            values |= {"country": voice.name(seat), "known": known}
        case "all_sealed":
            values["total"] = counted(sum(facts["counts"].values()), "Edict")
        case "revealed" | "opposed" | "renewed":
            values["points"] = voice.points(facts["points"], seat)
            if edict := facts.get("edict"):
                values |= {"title": edict["title"], "aim": voice.aim(edict)}
        case "objected" | "struck":
            values["users"] = voice.whose(facts["against"])
        case "rolled":
            values["ours"] = _sum(facts["points"], facts["faces"])
            values["theirs"] = _sum(facts["against"], facts["against_faces"])
        case "settled":
            values |= {"title": facts["entry"]["edict"]["title"], "verdict": voice.verdict(facts)}
            values["effects"] = f" {voice.effects(facts)}".rstrip()
            values["burns"] = f" {voice.burns(facts)}".rstrip()
        case "narrated":
            values["text"] = quoted(facts["text"])
        case "adjusted":
            values["verb"], values["way"] = (
                ("gave", "to") if facts["amount"] > 0 else ("took", "from")
            )
            values["pool"] = _SINGULAR.get(facts["pool"], values["pool"])
        case "cities_lost":
            values["cities"] = amount("cities", facts["count"])
        case "income":
            values["income"] = counted(facts["points"], "point")
        case "voted":
            values["vote"] = "voted to end the episode" if facts["agree"] else "voted to play on"
        case "ended":
            first, rest = facts["winners"][:1], facts["winners"][1:]
            winners = listed([*map(voice.subject, first), *map(voice.who, rest)])
            values["victory"] = f" {winners} stood highest." if first else ""
    return values


def _sum(points: int, faces: list[int]) -> str:
    if not faces:
        return signed(points)
    shown = " ".join(_SIGNS[face] for face in faces)
    return f"{signed(points)} [{shown}] = {signed(rolled_total(points, faces))}"


def chapter(event: Event) -> str | None:
    return f"Month {event.facts['month']}" if event.kind == "month" else None


def describe(move: Json) -> str:
    nouns = {"setup": "founding", "renew": "renewal", "declare": "sealing", "finish": "vote"}
    return nouns.get(move["do"], str(move["do"]))
