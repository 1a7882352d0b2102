"""The suite fails engines that are broken on purpose."""

from dataclasses import replace
from itertools import count

import pytest

from crownlands import IllegalMove
from crownlands.conformance import Conformance, Variation
from crownlands.core.events import Event
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.moves import Buy, End
from crownlands.games.nanoregent.engine import NanoRegent
from tests.conformance.test_games import RING, THREE, TWO, episode, rounds


class Stuck(Colonise):
    def compose(self, seat, pick):
        return pick("do", []) if self.field.round == 3 else super().compose(seat, pick)


class Endless(Colonise):
    def apply(self, move):
        self.field.round = 1
        return super().apply(move)


class CrownsEarly(Colonise):
    winners = property(lambda self: ["red"])


class ChargesForRefusals(Colonise):
    def check(self, move):
        try:
            super().check(move)
        except IllegalMove:
            self.field.stocks["red"]["gold"] += 1
            raise


class IgnoresUnknownFields(Colonise):
    def read(self, move):
        if isinstance(move, dict):
            move = {field: value for field, value in move.items() if " " not in field}
        return super().read(move)


class OffersWhatItRefuses(Colonise):
    def check(self, move):
        if move.__struct_config__.tag == "resign":
            raise IllegalMove("Fight on.")
        super().check(move)


class SellsOnCredit(Colonise):
    def check(self, move):
        super().check(End(move.by) if isinstance(move, Buy) and move.resource == "wood" else move)


class SharesStocks(Colonise):
    def copy(self):
        twin = super().copy()
        twin.field.stocks = self.field.stocks
        return twin


class NeverCopies(Colonise):
    def copy(self):
        return self


class HandsOutItsStocks(Colonise):
    def state(self):
        return super().state() | {"realms": self.field.stocks}


class ImaginesRiches(Colonise):
    def imagine(self, role, seed):
        dream = self.copy()
        dream.field.stocks[role]["gold"] += 1
        return dream


class ImaginesInPlace(Colonise):
    def imagine(self, role, seed):
        return self


class PaysOffTheRecord(Colonise):
    def apply(self, move):
        events = super().apply(move)
        self.field.stocks["red"]["gold"] += not self.awaiting
        return events


class ForgetsTheRoll(Colonise):
    def snapshot(self):
        return super().snapshot() | {"roll": None}


class CountsAcrossGames(Colonise):
    serial = count()

    def apply(self, move):
        return [*super().apply(move), Event("tick", "C0", None, {"n": next(self.serial)})]


class PlaysOnAfterTheEnd(Colonise):
    def check(self, move):
        if self.awaiting:
            super().check(move)


class TellsOfSets(Colonise):
    def apply(self, move):
        return [Event("ended", "C2.3", move.by, {"units": set()}), *super().apply(move)]


class TellsHalfAStory(Colonise):
    def apply(self, move):
        return [*super().apply(move), Event("captured", "C10.1", "red", {})]


@pytest.mark.parametrize(
    ("engine", "check", "complaint"),
    [
        (Stuck, "random_play", "Dead end"),
        (Endless, "random_play", "never ends"),
        (CrownsEarly, "who_has_won", "red"),
        (ChargesForRefusals, "refused_move", "changed the state"),
        (IgnoresUnknownFields, "refused_move", "was accepted"),
        (OffersWhatItRefuses, "ask_offers", "is offered, but is not legal"),
        (SellsOnCredit, "offered_by_ask", "is legal, but not offered"),
        (SharesStocks, "copies", "changed the original"),
        (HandsOutItsStocks, "handed_in_or_out", "shares a list or a table"),
        (NeverCopies, "has_seen", "moved on"),
        (ImaginesRiches, "imagined_match", "not what it sees"),
        (ImaginesInPlace, "thinking_ahead", "Thinking changed"),
        (PaysOffTheRecord, "a_record", "The game differs"),
        (ForgetsTheRoll, "snapshot", "lost something"),
        (CountsAcrossGames, "same_seed", "Variation"),
        (Colonise, "every_bot", "chose the illegal"),
        (PlaysOnAfterTheEnd, "finished_game", "is still legal"),
        (TellsOfSets, "every_event", "not plain JSON"),
        (TellsHalfAStory, "every_event", "province"),
    ],
)
def test_the_suite_catches_a_broken_engine(engine, check, complaint, monkeypatch):
    class Suite(Conformance):
        game = "colonise"
        variations = (Variation(TWO, rounds(6), RING),)

        @classmethod
        def arrange(cls, variation):
            setup = super().arrange(variation)
            bots = {"rash": f"{__name__}:RashBot"}
            return replace(setup, game=replace(setup.game, start=engine.start, bots=bots))

    monkeypatch.setattr("crownlands.conformance.playouts.LONGEST_GAME", 500)
    (name,) = (name for name in vars(Conformance) if name.startswith("test_") and check in name)

    with pytest.raises((AssertionError, KeyError), match=complaint):
        getattr(Suite(), name)()


class ShowsWhoPassed(NanoRegent):
    def view(self, role):
        return super().view(role) | {"cards": [len(hand) for hand in self.court.edicts.values()]}


class TellsOfRewriting(NanoRegent):
    def apply(self, move):
        return [Event(e.kind, e.rule, e.seat, e.facts) for e in super().apply(move)]


class AsksAnewAfterEachCard(NanoRegent):
    def question(self, role):
        return f"{super().question(role)}-{len(repr(self.court.edicts))}"


class RefusesInTooManyWords(NanoRegent):
    def check(self, move):
        try:
            super().check(move)
        except IllegalMove as refusal:
            raise IllegalMove(f"{refusal} {self.court.edicts}") from None


class OwnsUpToNothing(NanoRegent):
    def keeps_secrets(self):
        return False


class ImaginesTheTruth(NanoRegent):
    def imagine(self, role, seed):
        return self.copy()


@pytest.mark.parametrize(
    ("engine", "complaint"),
    [
        (ShowsWhoPassed, "by its view"),
        (TellsOfRewriting, "by its events"),
        (AsksAnewAfterEachCard, "by its question"),
        (RefusesInTooManyWords, "by its refusals"),
        (ImaginesTheTruth, "by its imagined game"),
        (OwnsUpToNothing, "denies it"),
    ],
)
def test_the_suite_catches_a_leak(engine, complaint):
    class Suite(Conformance):
        game = "nanoregent"
        variations = tuple(episode(THREE, 1, seed=seed) for seed in range(4))

        @classmethod
        def arrange(cls, variation):
            setup = super().arrange(variation)
            return replace(setup, game=replace(setup.game, start=engine.start))

    with pytest.raises(AssertionError, match=complaint):
        Suite().test_a_sealed_move_shows_in_nothing_until_it_shows_in_the_view()


class RashBot:
    def __init__(self, seed):
        pass

    def choose(self, seen):
        return {"by": seen.seat, "do": "buy", "resource": "wood", "count": 1000}
