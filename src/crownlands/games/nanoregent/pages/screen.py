"""The whole table at one moment, ready for `regions.html`."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from crownlands.core.match import refusal
from crownlands.core.prose import listed, quoted
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.countries import BANES, BOONS
from crownlands.games.nanoregent.engine import choices, contesting, settling
from crownlands.games.nanoregent.engine.moves import Edict
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.pages import bout, chronicle
from crownlands.games.nanoregent.pages.bout import Answer, Bout, Throw
from crownlands.games.nanoregent.pages.charter import Charter
from crownlands.games.nanoregent.pages.chronicle import Deed, Leafing
from crownlands.games.nanoregent.pages.drafts import hand_key, lost_story, spent
from crownlands.games.nanoregent.pages.finale import Finale, finale
from crownlands.games.nanoregent.pages.hand import NUMERALS, Hand
from crownlands.games.nanoregent.pages.sheet import Sheet, sheet
from crownlands.games.nanoregent.pages.stakes import whole
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.games.nanoregent.presentation.reference import Reference, court_of
from crownlands.games.nanoregent.presentation.words import Voice, amount
from crownlands.web.views.scene import Scene

RECENT = 24
_ASIDES = {"founded", "sealed", "resealed", "renewed", "shifted", "claimed", "narrated", "voted"}

Stage = Literal["charter", "hand", "curtain", "reveal", "bout", "finale", "waiting"]


class Challenge(NamedTuple):
    """An Aspect on the table, and who at this screen may object to it."""

    user: str
    pool: str
    objectors: list[str]
    moves: list[Json]


class SealedCard(NamedTuple):
    """A sealed card as things stand, which may have changed since it was written."""

    forecast: Forecast
    burns: Points
    """On a success."""


class Told(NamedTuple):
    """Part of the chronicle, from this episode or an earlier one."""

    scene: Scene
    voice: Voice
    months: list[tuple[str, list[Deed]]]


class Screen:
    hand_type = Hand
    numerals = NUMERALS
    boons, banes = BOONS, BANES
    whole = staticmethod(whole)
    should_withdraw = staticmethod(bout.should_withdraw)
    quoted = staticmethod(quoted)

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.state = state = court_of(scene.match.engine)
        self.book = Reference(state)
        self.hints = scene.choice.get("hints") != "0"
        gone = set(scene.setup.seats) - set(state.seats)
        self.people = [seat for seat in scene.people if seat not in gone]
        self.lifted = scene.viewer != scene.access.viewer
        self.at_screen = [role for role in scene.access.roles if not (scene.replay or role in gone)]
        self.roles = [role for role in self.at_screen if not self.lifted or self._is_looking(role)]
        """Whom the page may call on. A lifted curtain shows secrets, so it calls on nobody else."""
        self.reader = scene.viewer if scene.viewer == GM else scene.reader
        self.voice = chronicle.voice(scene, self.reader)
        self.masters = scene.viewer == GM and GM in self.roles
        self.live = not scene.replay and all(
            entry.events and all(event.kind in _ASIDES for event in entry.events)
            for entry in scene.steps[scene.step + 1 :]
        )
        """Whether only asides are still to be shown, which must not take a form from its writer."""
        acting = [role for role in scene.match.awaiting if self.live and role in self.roles]
        self.awaited = [role for role in acting if role != DICE and not scene.assisted(role)]
        self.rolls = DICE in acting
        own = scene.options.gm_runs if self.masters else [scene.viewer]
        self.own = [seat for seat in own if seat in self.people]
        """The seats whose sealed cards this page may show and write."""

    def _is_looking(self, role: str) -> bool:
        """Whether a role is played by whoever has lifted the curtain."""
        player = self.scene.options.watcher if role == DICE else role
        return player is not None and self.scene.viewer == (GM if self.runs(player) else player)

    def select(self, **changes: object) -> str:
        """The query for the present selection, with changes. None removes a key."""
        keys = ("read", "tell", "sheet", self.leafing.key)
        kept = {key: self.scene.choice.get(key) for key in keys}
        if self.lifted:
            kept |= {"seat": self.scene.viewer, "asked": self.scene.asked(self.scene.viewer)}
        return urlencode({k: v for k, v in {**kept, **changes}.items() if v is not None})

    def in_chronicle(self, **changes: object) -> str:
        """The same, for a control of the Chronicle's panel."""
        return self.select(**changes)

    def lift(self, seat: str) -> str:
        role = GM if self.runs(seat) else seat
        chosen = seat if seat != role else None
        return self.select(seat=role, asked=self.scene.asked(role), sheet=chosen)

    @property
    def lowered(self) -> str:
        """After a secret answer, the curtain falls."""
        return self.select(seat=None, asked=None, sheet=None)

    @property
    def keeps_others_waiting(self) -> bool:
        """Whether someone else at this screen has to act, once the curtain has fallen."""
        others = set(self.at_screen) - set(self.roles)
        return self.live and not others.isdisjoint(self.scene.match.awaiting)

    def after_sealing(self, seat: str) -> str:
        """The game master sees every card, so their curtain too falls with their last seal."""
        unsealed = any(other in self.own and other != seat for other in self.awaited)
        return self.select(sheet=None) if self.masters and unsealed else self.lowered

    def why_not(self, move: Json) -> str | None:
        return refusal(self.scene.match, move)

    def name(self, role: str) -> str:
        return "The game master" if role == GM else self.voice.name(role)

    def names(self, roles: list[str]) -> str:
        return listed(map(self.name, roles))

    def player(self, role: str) -> str:
        """Who at the table answers for a role."""
        return "game master" if self.runs(role) else self.scene.name(role)

    def ruler(self, seat: str) -> str:
        """The same, within a sentence."""
        return self.voice.player(GM if self.runs(seat) else seat)

    def runs(self, role: str) -> bool:
        """Whether the game master does."""
        return role == GM or role in self.scene.options.gm_runs

    def aim(self, edict: Json) -> str:
        """What an edict is for, saying so when its target stands to lose."""
        if edict.get("target") and edict["outcome"] in self.state.rules.edicts.takes:
            return f"take {amount(edict['outcome'], 1)} from {self.voice.who(edict['target'])}"
        return self.voice.aim(edict)

    def sealed_card(self, seat: str, edict: Json) -> SealedCard:
        forecast = self.book.forecast.of_card(self.state, seat, Edict(**edict))
        burns = settling.edict_burns(self.state, forecast.edict, forecast.points, "success")
        return SealedCard(forecast, burns)

    @cached_property
    def stage(self) -> Stage:
        state, live = self.state, self.live
        if self.bout is not None:
            return "bout"
        if state.phase == "over":
            return "finale"
        if state.phase == "setup" and self.awaited:
            return "charter"
        if state.phase == "resolve" and self.awaited:
            return "reveal" if self.awaited[0] in self.own else "curtain"
        if state.phase == "declare" and live and self.own:
            return "hand"
        shared = state.phase == "declare" and live and self.people and not self.masters
        return "curtain" if shared else "waiting"

    @cached_property
    def bout(self) -> Bout | None:
        """The edict on the table; or the one just settled, until it has been read."""
        if self.state.current is not None:
            return bout.under_way(self.state)
        scene = self.scene
        if scene.choice.get("read") == str(len(self.state.chronicle)):
            return None
        for step in range(scene.step, 0, -1):
            events = scene.steps[step].events
            if settled := bout.settled_by(events):
                return settled
            if self.state.phase != "resolve" or any(e.kind == "all_sealed" for e in events):
                break
        return None

    @cached_property
    def focus(self) -> str:
        """Whose sheet is open."""
        chosen = self.scene.choice.get("sheet")
        if chosen in self.state.countries and self.masters:
            return chosen
        waiting = [seat for seat in self.awaited if seat in self.own]
        return [*waiting, *self.own, *self.awaited, *self.people, *self.state.seats][0]

    @cached_property
    def hand(self) -> Hand | None:
        if self.stage != "hand":
            return None
        seat = self.focus if self.focus in self.own else self.own[0]
        return self.hand_type(self.scene, seat, self.book)

    @property
    def news(self) -> list[str]:
        """What has become of the reader's cards, unless they saw to that themselves."""
        hand = self.hand
        seats = [hand.seat] if hand else self.own if self.state.phase == "resolve" else []
        told = [fate.sentence for seat in seats if (fate := self.scene.cards(seat))]
        if hand and hand.carried_from:
            told.append(f"You wrote this draft in month {hand.carried_from}, but never sealed it.")
        elif hand and hand.differs and not hand.open:
            told.append("What you had written is not sealed, and is kept as a draft.")
        return told

    @cached_property
    def charter(self) -> Charter:
        return Charter(self.scene, self.awaited[0])

    @cached_property
    def answer(self) -> Answer | None:
        """Free points would show what is on sealed cards, so those call for the curtain."""
        current = self.state.current
        if current is None or current.step != "oppose" or not self.awaited:
            return None
        seat = self.awaited[0]
        if seat not in self.own and self.state.edicts[seat]:
            return None
        return Answer(self.scene.match, seat, self.scene.drafts)

    @cached_property
    def forecast(self) -> Forecast:
        """For the edict on the table, against the defence that is being put together, if any."""
        answer = self.answer
        defence = answer.defence if answer and not answer.problem else None
        return self.book.forecast.on_table(self.state, defence)

    @cached_property
    def throw(self) -> Throw:
        return Throw(self.scene.match, self.scene.drafts)

    def sheet(self, seat: str) -> Sheet:
        hand = self.hand
        if hand is not None and hand.open and seat == hand.seat:
            return sheet(self.state, seat, [(c.numeral, c.stake.points) for c in hand.written])
        known = self.state.edicts.get(seat, ()) if self.masters or seat in self.own else ()
        claims = list(zip(NUMERALS, (edict.points for edict in known), strict=False))
        if self.answer is not None and seat == self.answer.seat:
            claims.append(("", self.answer.stake.points))
        return sheet(self.state, seat, claims)

    def free_aspects(self, seat: str) -> int:
        claims = [e for e in chronicle.unshown(self.scene, "claimed") if e.seat == seat]
        return max(0, self.state.countries[seat].free_aspects - len(claims))

    @cached_property
    def finish(self) -> set[str]:
        """Who would end the episode."""
        votes = dict.fromkeys(self.state.finish, True)
        votes |= {str(e.seat): e.facts["agree"] for e in chronicle.unshown(self.scene, "voted")}
        return {role for role, agrees in votes.items() if agrees}

    def story(self, number: int) -> str | None:
        return chronicle.entries(self.scene)[number].story

    def story_draft(self, deed: Deed) -> str:
        """What the box begins with: the story as it stands, or one that was taken back."""
        assert deed.entry is not None
        return deed.entry.story or lost_story(self.scene, deed.number, deed.entry)

    def cities(self, seat: str) -> int:
        return len(self.state.countries[seat].cities)

    def shifts(self, seat: str) -> dict[str, list[str]]:
        ready = self.state.phase == "declare" and self.state.countries[seat].shifts
        return choices.shifts(self.state, seat) if ready else {}

    @property
    def majority(self) -> int:
        return contesting.majority(self.state)

    def challenges(self) -> Iterator[Challenge]:
        current = self.state.current
        for user, pool in contesting.aspects_in_use(current) if current else ():
            assert current is not None
            roles = self.roles if self.live and self._may_be_struck(user) else ()
            moves = [{"by": by, "do": "object", "against": user, "aspect": pool} for by in roles]
            legal = [move for move in moves if not self.why_not(move)]
            if (objectors := contesting.objectors(current, user, pool)) or legal:
                # The game master's strike settles it, so it comes first.
                yield Challenge(user, pool, objectors, sorted(legal, key=lambda m: m["by"] != GM))

    def _may_be_struck(self, user: str) -> bool:
        """Bots never object, so too few people would challenge in vain."""
        people = set(self.state.seats) - set(self.scene.options.bots)
        return contesting.can_strike(self.state, people, user)

    @cached_property
    def finale(self) -> Finale:
        return finale(self.scene)

    @cached_property
    def leafing(self) -> Leafing:
        return Leafing(self.scene)

    def chronicle(self) -> Iterator[Told]:
        """Some deeds, reaching back into the last episode while this one is young."""
        scene = self.scene
        shown = self.leafing.page(chronicle.deeds(scene, self.reader), RECENT)
        yield Told(scene, self.voice, chronicle.months(shown))
        if scene.options.episode > 1 and len(shown) < RECENT:
            earlier = [e for e in scene.episodes() if e.options.episode < scene.options.episode]
            for before in earlier[-1:]:
                rest = list(islice(chronicle.deeds(before, self.reader), RECENT - len(shown)))
                yield Told(before, chronicle.voice(before, self.reader), chronicle.months(rest))

    @property
    def spent_drafts(self) -> list[str]:
        scene, hand = self.scene, self.hand
        carried = hand and hand.seed and hand.carried_from
        moved = [hand_key(scene, carried, hand.seat)] if hand and carried else []
        return moved + (spent(scene) if scene.live else [])
