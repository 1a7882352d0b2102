"""Regency's events in words: the court's and the field's own, and those of the decrees."""

from collections.abc import Callable

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, apart, listed, sentence, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.presentation import words as field
from crownlands.games.nanoregent.presentation import words as court
from crownlands.games.regency.engine import month
from crownlands.games.regency.engine.positions import is_of_court

_SENTENCES = {
    "levied": "{Who} levied {units} in {province:*}.",
    "ambushed": "{Who} ambushed {rivals} army in {province:*}, which lost {units}.",
    "windfall": "{Who} collected a windfall of {goods}.",
    "bribed": "{Who} bribed {rivals} army in {province:*} to sit out the month.",
    "sapped": "{Who} undermined {province:*}: the siege stands at {turns} of {needed} turns.",
    "annexed": "{Who} annexed {province:*} for {price}.",
}
_AIMS = {
    "levy": "levy troops in {province}",
    "ambush": "ambush {whose} army in {province}",
    "windfall": "collect the tax again",
    "bribe": "bribe {whose} army in {province}",
    "improve": "improve the {building} in {province}",
    "sap": "undermine the defences of {province}",
    "annex": "annex {province}",
    "incite": "incite {province} to rise against {who}",
}
_COURT_MOVES = {"setup", "renew", "shift", "declare", "reveal", "oppose", "allow", "press"}
_COURT_MOVES |= {"withdraw", "object", "claim", "narrate", "adjust"}


class Voice(court.Voice):
    """A ruler goes by the seat's name, at court as on the map."""

    def name(self, seat: str) -> str:
        return self.player(seat)

    def itself(self, seat: str) -> str:
        return "your court" if seat == self.reader else "their own court"

    def aim(self, edict: Json) -> str:
        if edict["outcome"] not in _AIMS:
            return super().aim(edict)
        target = edict.get("target")
        return _AIMS[edict["outcome"]].format(
            province=apart(edict.get("province", "a Province")),
            building=title(edict.get("building", "building")),
            who=self.who(target) if target else "its ruler",
            whose=self.whose(target) if target else "a rival’s",
        )


def tell(event: Event, reader: str) -> Sentence | None:
    if event.kind == "founded" and is_of_court(event):
        aspects = listed(map(apart, event.facts["aspects"]))
        known = f", known as {aspects}" if event.facts["aspects"] else ""
        who = Voice({}, reader, event.facts.get("players", {})).subject(str(event.seat))
        return sentence("{Who} formed a court{known}.", {"Who": who, "known": known})
    if is_of_court(event):
        return court.tell(event, reader, Voice)
    return field.tell(event, reader, _SENTENCES.get(event.kind))


def foretell(event: Event, who: Callable[[str], str]) -> str | None:
    """What an event on the map would bring at court (R4.1), for a march's or a siege's forecast."""
    loser = month.loser(event)
    return f"The defeat gives {who(loser)} a free Aspect." if loser else None


def chapter(event: Event) -> str | None:
    return court.chapter(event)


def describe(move: Json) -> str:
    return court.describe(move) if move["do"] in _COURT_MOVES else field.describe(move)
