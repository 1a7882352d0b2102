"""The whole table at one moment, ready for `regions.html`."""

from functools import cached_property
from typing import Literal

from crownlands.core.events import Event
from crownlands.core.match import refusal
from crownlands.core.prose import listed, quoted
from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.defence import report
from crownlands.games.nanoregent.editor.seats import RULER_OF
from crownlands.games.nanoregent.engine import choices, contesting, declaring, pools
from crownlands.games.nanoregent.engine.state import WORLD
from crownlands.games.nanoregent.pages import news, pace
from crownlands.games.nanoregent.pages.chronicle import Chronicle, unshown
from crownlands.games.nanoregent.pages.chronicle_panel import ChroniclePanel
from crownlands.games.nanoregent.pages.contest import (
    Challenge,
    Contest,
    challenges,
    land_at_stake,
    on_show,
    places_won,
)
from crownlands.games.nanoregent.pages.finale import Finale
from crownlands.games.nanoregent.pages.forms import drafts
from crownlands.games.nanoregent.pages.forms.card import NUMERALS
from crownlands.games.nanoregent.pages.forms.defence import DefenceForm
from crownlands.games.nanoregent.pages.forms.defence_orders import DefenceOrdersForm
from crownlands.games.nanoregent.pages.forms.dice import DiceForm
from crownlands.games.nanoregent.pages.forms.founding import FoundingForm
from crownlands.games.nanoregent.pages.forms.hand import HandForm
from crownlands.games.nanoregent.pages.pen import Pen
from crownlands.games.nanoregent.pages.sheet import PLEDGED, CountrySheet
from crownlands.games.nanoregent.pages.visitor import Visitor
from crownlands.games.nanoregent.presentation.defence import is_gift
from crownlands.games.nanoregent.presentation.forecast import Forecast
from crownlands.games.nanoregent.presentation.founding import aspect_idea
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.presentation.words import settles
from crownlands.web.views.table.scene import Scene

Stage = Literal["setup", "hand", "curtain", "reveal", "contest", "event", "finale", "waiting"]


class Screen:
    """Decides which stage of the month a visitor is shown, and makes that stage's parts."""

    reference_type: type[Reference] = Reference
    chronicle_type, panel_type = Chronicle, ChroniclePanel
    founding_type, hand_type = FoundingForm, HandForm
    numerals = NUMERALS
    whole, quoted = staticmethod(drafts.whole), staticmethod(quoted)

    def __init__(self, scene: Scene) -> None:
        self.scene, self.book = scene, self.reference_type.of(scene.match.engine)
        self.state = self.book.state
        self.visitor = Visitor(scene, self.state)
        self.chronicle = self.chronicle_type(scene, self.visitor.reader)
        self.panel = self.panel_type(self.chronicle, self.visitor)
        self.voice = self.chronicle.voice
        playing = self.state.phase != "over"
        self.announcements = news.unheard(scene) if playing and self.state.past_events else []
        if playing and (opening := news.opening(scene)):
            self.announcements.insert(0, opening)
        latest = self.announcements and not any(map(settles, scene.entry.events))
        self.contest = None if latest else on_show(scene, self.state)
        """A month's last result comes before the events of the next, which the same move brings."""
        self.hints = scene.choice.get("hints") != "0" and not scene.lesson
        self.majority = contesting.majority(self.state)

    @cached_property
    def stage(self) -> Stage:
        phase, visitor = self.state.phase, self.visitor
        if self.contest is not None:
            return "contest"
        if self.announcements:
            return "event"
        if phase == "over":
            return "finale"
        if phase == "setup" and visitor.awaited:
            return "setup"
        if phase == "resolve" and visitor.awaited:
            return "reveal" if visitor.awaited[0] in visitor.own else "curtain"
        if phase == "declare" and visitor.live and visitor.own:
            return "hand"
        shared = phase == "declare" and visitor.live and visitor.people and not visitor.is_gm
        return "curtain" if shared else "waiting"

    def is_routine(self, events: list[Event]) -> bool:
        """Whether the edict that these events settle needs no more than a line on this page."""
        return pace.is_routine(events, () if self.scene.replay else self.scene.access.roles)

    @cached_property
    def month_so_far(self) -> list[Contest]:
        """The month's results, newest first, if they take the place of a routine edict's."""
        contest = self.contest
        passing = contest and contest.settled and self.is_routine(contest.events)
        return list(news.month_so_far(self.scene)) if passing else []

    @property
    def world(self) -> dict[str, int]:
        """The world's Aspects, by their pools."""
        return {p: pools.size(self.state, WORLD, p) for p in pools.aspect_pools(self.state, WORLD)}

    @cached_property
    def focus(self) -> str:
        """The seat whose sheet is open."""
        chosen, visitor = self.scene.choice.get("sheet"), self.visitor
        if chosen in self.state.countries and visitor.is_gm:
            return chosen
        waiting = [seat for seat in visitor.awaited if seat in visitor.own]
        return [*waiting, *visitor.own, *visitor.awaited, *visitor.people, *self.state.seats][0]

    @cached_property
    def founding(self) -> FoundingForm:
        return self.founding_type(self.scene, self.visitor.awaited[0], self.book)

    @cached_property
    def hand(self) -> HandForm | None:
        if self.stage != "hand":
            return None
        own = self.visitor.own
        return self.hand_type(self.scene, self.focus if self.focus in own else own[0], self.book)

    @cached_property
    def defence(self) -> DefenceForm | None:
        """The defender's form. It needs the curtain if it could betray a card or a pledge."""
        current, awaited = self.state.current, self.visitor.awaited
        if current is None or current.step != "oppose" or not awaited:
            return None
        # Asking only where there is a pledge would betray it as surely (N18.2).
        secret = self.state.rules.edicts.pledges or self.state.edicts[awaited[0]]
        if secret and awaited[0] not in self.visitor.own:
            return None
        return DefenceForm(self.scene.match, awaited[0], self.scene.drafts)

    @cached_property
    def defence_orders(self) -> DefenceOrdersForm | None:
        """For the seat whose cards this page may show, while the court sits. A lesson has none."""
        scene, seat = self.scene, self.focus
        sitting = self.state.phase in ("declare", "resolve") and scene.live and not scene.lesson
        if not sitting or seat not in self.visitor.own or seat in scene.options.bots:
            return None
        return DefenceOrdersForm(scene, seat, self.book)

    @property
    def ordering(self) -> bool:
        """Whether the form for defence orders has the play area."""
        return self.defence_orders is not None and self.defence_orders.open

    def sealing(self, move: Json) -> list[Json]:
        """The steps of the press that seals a `declare`, which takes defence orders with it."""
        return self.defence_orders.sealed_with(move) if self.defence_orders else [move]

    @cached_property
    def answers(self) -> list[report.Answer]:
        """What was answered for that seat since the seals were last broken."""
        scene, seat = self.scene, self.focus
        if not (made := scene.answered_for(seat)):
            return []
        steps = scene.steps[: scene.step + 1]
        return report.last_month(steps, made, self.book.voice(seat, scene.options.players))

    @cached_property
    def gift(self) -> bool:
        """Whether the edict on the table has yet to be answered, and only does its target good."""
        current = self.state.current
        return current is not None and current.step == "oppose" and is_gift(self.state)

    @cached_property
    def pen(self) -> Pen | None:
        return Pen(self.scene, self.state, self.visitor) if self.visitor.is_gm else None

    @cached_property
    def dice(self) -> DiceForm:
        return DiceForm(self.scene.match, self.scene.drafts)

    @cached_property
    def finale(self) -> Finale:
        return Finale(self.scene)

    @cached_property
    def forecast(self) -> Forecast:
        """For the edict on the table, against the defence that is being put together, if any."""
        form = self.defence
        defence = form.defence if form and not form.problem else None
        return self.book.forecast.on_table(self.state, defence)

    @property
    def land_at_stake(self) -> str | None:
        return land_at_stake(self.scene, self.forecast)

    def places_won(self, contest: Contest) -> list[tuple[str, str]]:
        return places_won(self.scene, contest)

    def sealed_forecast(self, seat: str, edict: Json) -> Forecast:
        """For a sealed card as things stand, which may have changed since it was written."""
        return self.book.forecast.of_card(self.state, seat, self.book.edict(edict))

    def challenges(self) -> list[Challenge]:
        roles = self.visitor.roles if self.visitor.live else []
        return list(challenges(self.scene, self.state, roles))

    def sheet(self, seat: str) -> CountrySheet:
        hand, visitor = self.hand, self.visitor
        if hand is not None and hand.open and seat == hand.seat:
            return CountrySheet(self.state, seat, hand.claims)
        claims = []
        if hand is not None and seat == hand.seat and seat in self.scene.ready:
            kept = zip(NUMERALS, map(self.book.edict, hand.sealed_edicts), strict=False)
            claims += [(numeral, declaring.allocated([edict])) for numeral, edict in kept]
            claims += [(PLEDGED, pledge["points"]) for pledge in hand.sealed_pledges]
        elif visitor.is_gm or seat in visitor.own:
            cards = zip(NUMERALS, self.state.edicts.get(seat, ()), strict=False)
            claims += [(numeral, declaring.allocated([edict])) for numeral, edict in cards]
            claims += [(PLEDGED, pledge.points) for pledge in self.state.pledges.get(seat, ())]
        if self.defence is not None and seat == self.defence.seat:
            claims.append(("", self.defence.allocation.points))
        return CountrySheet(self.state, seat, claims)

    @property
    def news(self) -> list[str]:
        """What has become of the reader's cards, unless they saw to that themselves."""
        hand = self.hand
        seats = [hand.seat] if hand else self.visitor.own if self.state.phase == "resolve" else []
        fates = filter(None, map(self.scene.card_fate, seats))
        told = [fate.sentence for fate in fates if fate.kind != "ready"]
        if hand and hand.carried_from:
            told.append(f"You wrote this draft in month {hand.carried_from}, but never sealed it.")
        elif hand and hand.differs and not hand.open:
            told.append("What you had written is not sealed, and is kept as a draft.")
        return told

    @property
    def spent_drafts(self) -> list[str]:
        """The keys of the drafts that the browser should forget."""
        scene, hand = self.scene, self.hand
        carried = hand and hand.seed and hand.carried_from
        moved = [drafts.hand_key(scene, carried, hand.seat)] if hand and carried else []
        # Closing the form gives up a draft, which might else undo a change from another device.
        if (orders := self.defence_orders) and not orders.open and orders.key in scene.drafts:
            moved.append(orders.key)
        return moved + (drafts.spent(scene) if scene.live else [])

    def free_aspects(self, seat: str) -> int:
        claims = [event for event in unshown(self.scene, "claimed") if event.seat == seat]
        return max(0, self.state.countries[seat].free_aspects - len(claims))

    def aspect_idea(self, seat: str, holder: str) -> str:
        return aspect_idea(self.state, seat, holder)

    @cached_property
    def finish(self) -> set[str]:
        """Who would end the episode."""
        votes = dict.fromkeys(self.state.finish, True)
        votes |= {str(event.seat): event.facts["agree"] for event in unshown(self.scene, "voted")}
        return {role for role, agrees in votes.items() if agrees}

    def cities(self, seat: str) -> int:
        return len(self.state.countries[seat].cities)

    def shifts(self, seat: str) -> dict[str, list[str]]:
        ready = self.state.phase == "declare" and self.state.countries[seat].shifts
        return choices.shifts(self.state, seat) if ready else {}

    def why_not(self, move: Json) -> str | None:
        return refusal(self.scene.match, move)

    def name(self, role: str) -> str:
        return "The game master" if role == GM else self.voice.name(role)

    def names(self, roles: list[str]) -> str:
        return listed(map(self.name, roles))

    def player(self, role: str) -> str:
        """Who at the table answers for a role, as a label."""
        return "game master" if self.visitor.played_by(role) == GM else self.scene.name(role)

    def ruler(self, seat: str) -> str:
        """The same, within a sentence."""
        return self.voice.player(self.visitor.played_by(seat))

    def holder(self, seat: str) -> str | None:
        """Who plays a seat, or None while it waits for a guest. A setting's seat names nobody."""
        options, name = self.scene.options, self.ruler(seat)
        if seat in options.free:
            return None
        if self.scene.setup.scenario and name == seat and seat.startswith(RULER_OF):
            held = "a guest" if seat in options.guests else "the host"
            return "the computer" if seat in options.bots else held
        return name
