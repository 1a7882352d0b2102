"""Regency's events in words: the court's and the field's own, and those of the decrees."""

from crownlands.core.events import Event
from crownlands.core.prose import Sentence, apart, title
from crownlands.core.shapes import Json
from crownlands.games.colonise.presentation import words as field
from crownlands.games.nanoregent.presentation import words as court
from crownlands.games.regency.engine.month import is_of_court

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
_COURT_MOVES |= {"withdraw", "object", "claim", "narrate", "adjust", "announce"}


class Voice(court.Voice):
    """NanoRegent's voice, with words for decrees. A ruler goes by the seat's name."""

    sentences = court.Voice.sentences | {"founded": "{Who} formed a court{known}."}

    def name(self, seat: str) -> str:
        return self.player(seat)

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
    """An event as a sentence for the reader, or None if it is not worth one."""
    if is_of_court(event):
        return Voice({}, reader, event.facts.get("players", {})).tell(event)
    template = _SENTENCES.get(event.kind)
    return field.fill(template, event, reader) if template else field.tell(event, reader)


chapter = court.chapter


def describe(move: Json) -> str:
    return court.describe(move) if move["do"] in _COURT_MOVES else field.describe(move)
