"""NanoRegent's events and things, in words.

Players may give an Aspect, a Stat or a country any name, so no sentence depends on a name's
grammar: an Aspect is always quoted, and a country takes only verbs that suit a plural too.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from crownlands.core.events import Event
from crownlands.core.prose import (
    Sentence,
    apart,
    counted,
    listed,
    opening,
    possessive,
    quoted,
    sentence,
)
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine.odds import Odds
from crownlands.games.nanoregent.engine.pools import holder_of, label
from crownlands.games.nanoregent.engine.settling import rolled_total
from crownlands.games.nanoregent.engine.state import WORLD

_SENTENCES = {
    "founded": "{country:*} entered history{known}.",
    "sealed": "{Who} sealed this month’s Edicts.",
    "resealed": "The sealed Edicts of {seat} were rewritten.",
    "all_sealed": "Every seal is set: {total} to reveal.",
    "revealed": "{Who} revealed {title:*}, to {aim}, with {points}.",
    "opposed": "{Who} opposed it{points}.{aid}",
    "allowed": "{Who} did not oppose it.",
    "pressed": "{Who} pressed on.",
    "objected": "{Who} challenged {users} use of “{pool:*}”.",
    "struck": "{Who} struck out {users} use of “{pool:*}”.",
    "rolled": "{Who} rolled {ours}, against {theirs}.",
    "settled": "{title:*} {verdict}.{effects}{burns}",
    "consoled": "{Who} gained a free Aspect from the defeat.",
    "claimed": "{Who} {gave} the Aspect “{pool:*}”.",
    "narrated": "{Who} told of {title:*}: {text}",
    "cities_lost": "{Who} lost {cities} for want of Territory.",
    "adjusted": "The game master {verb} {point} {way} {holder}.",
    "happened": "{title:*}{stop}{text}{effects}",
    "income": "{Who} gained {income} of income.",
    "renewed": "{Who} placed {points}.",
    "shifted": "{Who} shifted a point from {source} to {to}.",
    "voted": "{Who} {vote}.",
    "ended": "The episode is over.{victory}",
}
_SINGULAR = {"cities": "City", "resources": "Resource"}
_UNCOUNTED = ("might", "commerce", "science", "diplomacy", "territory")
"""Pools whose names can follow any number. A ruleset's own Stat, such as Ships, may not."""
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
        if seat == WORLD:
            return "the world"
        return "you" if seat == self.reader else apart(self.name(seat))

    def subject(self, seat: str) -> str:
        name = self.who(seat)
        return name.capitalize() if seat in (self.reader, GM) else opening(name)

    def whose(self, seat: str) -> str:
        return "your" if self.who(seat) == "you" else possessive(self.who(seat))

    def points(self, points: Mapping[str, int], user: str) -> str:
        """Such as "3 Might and 1 point of Poland’s “Pacifist”"."""
        return listed(self._points(pool, count, user) for pool, count in points.items())

    def aim(self, edict: Json) -> str:
        """What an edict is for, to follow "to"."""
        outcome, target = edict["outcome"], edict.get("target")
        holder = WORLD if edict.get("world") else target
        name = aspect(edict["aspect"]) if edict.get("aspect") else ""
        if "changes" in edict:
            return listed([*self._aims(edict["changes"], target)] or ["change …"])
        match outcome:
            case "create":
                verb = "gain" if holder is None else f"give {self.who(holder)}"
                return f"{verb} the Aspect {name}" if name else f"{verb} a new Aspect"
            case "increase" if name:
                return f"strengthen {'the' if holder is None else self.whose(holder)} Aspect {name}"
            case "increase":
                return "strengthen an Aspect" + (
                    "" if holder is None else f" of {self.who(holder)}"
                )
        named = {"cities": "found a City", "story": "shape the story"}
        aim = named.get(outcome, f"gain {amount(outcome, 1)}")
        return f"{aim} in a contest with {self.who(target)}" if target else aim

    def verdict(self, settled: Json) -> str:
        entry = settled["entry"]
        if entry["result"] == "lapsed":
            return f"lapsed, as {settled['reason']}"
        opposed = settled["defence"] or settled.get("aid")
        resisted = f"{self.whose(entry['defender'])} defence" if opposed else None
        if aiders := settled.get("aid"):
            resisted = f"{resisted}, aided by {listed(map(self.who, aiders))}"
        if entry["result"] == "withdrawn":
            return f"was withdrawn in the face of {resisted}" if resisted else "was withdrawn"
        verb = "succeeded" if entry["result"] == "success" else "failed"
        margin = f"by {abs(entry['margin'])}" if entry["margin"] else "on a tie"
        return f"{verb} {margin} against {resisted}" if resisted else f"{verb} {margin}"

    def effects(self, settled: Json) -> str:
        """What a success changed, in whole sentences."""
        edict, made = settled["entry"]["edict"], settled["changes"]
        meant = [change["amount"] for change in edict.get("changes", ())] or [1] * len(made)
        told = []
        for (seat, pool, change), wanted in zip(made, meant, strict=False):
            if not change and wanted > 0:
                told.append(f"{self._aspect_of(seat, pool)} could rise no further.")
            elif not change:
                told.append(f"{self.subject(seat)} had no {pool_name(pool)} left to lose.")
            elif edict["outcome"] == "create":
                told.append(f"{self.subject(seat)} gained the Aspect {pool_name(pool)}.")
            else:
                told.append(self._change(seat, pool, change))
        return " ".join(told)

    def changes(self, made: Sequence[Sequence[Any]]) -> str:
        """What an event changed, in whole sentences. Countries that fared alike share one."""
        alike: dict[tuple[str, int], list[str]] = {}
        for seat, pool, change in made:
            seats = alike.setdefault((pool, change), [])
            seats.append(seat)
        return " ".join(
            self._change(seats[0], pool, change, seats[1:])
            if len({*seats}) == len(seats)
            else " ".join(self._change(seat, pool, change) for seat in seats)
            for (pool, change), seats in alike.items()
        )

    def aid(self, aid: Mapping[str, Mapping[str, int]]) -> str:
        """The pledges that a defender called, in whole sentences."""
        return " ".join(
            f"{self.subject(seat)} honoured a pledge with {self.points(points, seat)}."
            for seat, points in aid.items()
        )

    def burns(self, settled: Json) -> str:
        entry = settled["entry"]
        sides = ((entry["by"], settled["burned"]), (entry.get("defender"), settled["resisted"]))
        aiders = settled.get("aid_burned", {}).items()
        return " ".join(
            f"{self.subject(seat)} burned {self.points(points, seat)}."
            for seat, points in (*sides, *aiders)
            if points
        )

    def tell(self, event: Event) -> Sentence | None:
        """An event as a sentence, or None if it is not worth one."""
        if (template := self.sentences.get(event.kind)) is None:
            return None
        seat = event.seat or ""
        return sentence(template, {"Who": self.subject(seat), **_values(event, seat, self)})

    def _points(self, pool: str, count: int, user: str) -> str:
        holder = holder_of(pool)
        if holder is None or holder == user:
            return amount(pool, count)
        return f"{counted(count, 'point')} of {self.whose(holder)} {pool_name(pool)}"

    def _aims(self, changes: Sequence[Json], target: str | None) -> Iterator[str]:
        """A list of changes as things to do. A loss and a gain of one pool are a single thing."""
        ours = {each["pool"]: each["amount"] for each in changes if each["country"] != target}
        theirs = {each["pool"]: each["amount"] for each in changes if each["country"] == target}
        rival = self.who(target) if target else ""
        for pool, change in theirs.items():
            one = amount(pool, 1)
            if ":" in pool:
                verb = "strengthen" if change > 0 else "weaken"
                yield f"{verb} {self.whose(target or WORLD)} Aspect {pool_name(pool)}"
            elif ours.get(pool) == -change:
                del ours[pool]
                yield f"give {one} to {rival}" if change > 0 else f"take {one} from {rival}"
            else:
                yield f"win {one} for {rival}" if change > 0 else f"deprive {rival} of {one}"
        for pool, change in ours.items():
            if ":" in pool:
                yield f"{'strengthen' if change > 0 else 'weaken'} the Aspect {pool_name(pool)}"
            else:
                yield f"{'gain' if change > 0 else 'give up'} {amount(pool, 1)}"

    def _aspect_of(self, seat: str, pool: str) -> str:
        whose = self.whose(seat)
        return f"{'Your' if whose == 'your' else opening(whose)} Aspect {pool_name(pool)}"

    def _change(self, seat: str, pool: str, change: int, others: Sequence[str] = ()) -> str:
        if ":" in pool:
            verb = "rose" if change > 0 else "fell"
            return f"{self._aspect_of(seat, pool)} {verb} by {abs(change)}."
        who = listed([self.subject(seat), *map(self.who, others)]) + " each" * bool(others)
        return f"{who} {'gained' if change > 0 else 'lost'} {amount(pool, abs(change))}."


def aspect(name: str) -> str:
    """An Aspect's name as a sentence holds it. In quotation marks, any phrase is a noun."""
    return f"“{apart(name)}”"


def pool_name(pool: str) -> str:
    """A pool as a sentence names it, without its holder."""
    return aspect(label(pool)) if ":" in pool else apart(label(pool))


def amount(pool: str, count: int) -> str:
    """Such as "2 Might", "1 City" or "2 points of “Free Towns”"."""
    if pool in _SINGULAR:
        return counted(count, _SINGULAR[pool])
    if pool in _UNCOUNTED:
        return f"{count} {label(pool)}"
    return f"{counted(count, 'point')} of {pool_name(pool)}"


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


def settles(event: Event) -> bool:
    """Whether the event settles an edict, and so has its chronicle entry."""
    return event.kind == "settled" and "entry" in event.facts


def tell(event: Event, reader: str) -> Sentence | None:
    """An event as a sentence for the reader, or None if it is not worth one."""
    return Voice(event.facts.get("names", {}), reader, event.facts.get("players", {})).tell(event)


def _values(event: Event, seat: str, voice: Voice) -> Json:
    """What fills the blanks of an event's sentence. Most facts read alike in any event."""
    facts = event.facts
    values = {**facts, "seat": voice.player(seat)}
    values |= {key: pool_name(facts[key]) for key in ("source", "to") if key in facts}
    if "pool" in facts:
        values["pool"] = label(facts["pool"])
    match event.kind:
        case "founded":
            held = facts["aspects"]
            known = f", with the Aspect{'s' * (len(held) > 1)} {listed(map(aspect, held))}"
            values |= {"country": opening(voice.name(seat)), "known": known if held else ""}
        case "all_sealed":
            values["total"] = counted(sum(facts["counts"].values()), "Edict")
        case "opposed":
            points = voice.points(facts["points"], seat)
            values["points"] = f" with {points}" if facts["points"] else ""
            values["aid"] = f" {voice.aid(facts.get('aid', {}))}".rstrip()
        case "claimed":
            own = facts["country"] == seat
            values["gave"] = "claimed" if own else f"gave {voice.who(facts['country'])}"
        case "happened":
            title, text = facts["event"]["title"], facts["event"].get("text")
            values |= {"title": title, "stop": "" if title.endswith((*".!?…",)) else "."}
            values["text"] = f" {quoted(apart(text))}" if text else ""
            values["effects"] = f" {voice.changes(facts['changes'])}".rstrip()
        case "revealed" | "renewed":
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
            values |= {"point": amount(facts["pool"], 1), "holder": voice.who(facts["country"])}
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
    nouns["announce"] = "event"
    return nouns.get(move["do"], str(move["do"]))
