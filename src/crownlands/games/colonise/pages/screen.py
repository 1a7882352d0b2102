"""The whole table at one moment, ready for `regions.html`."""

from functools import cached_property, partial
from typing import cast

from crownlands.core.events import Event
from crownlands.core.prose import listed
from crownlands.core.seats import DICE
from crownlands.core.support.slow import slow
from crownlands.games.colonise.bots import advisor
from crownlands.games.colonise.bots.plan.founding import site_for
from crownlands.games.colonise.engine import Colonise, founding, ways
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.tables import RuleTables
from crownlands.games.colonise.pages import chores, finale, lesson, pieces
from crownlands.games.colonise.pages.agenda import Agenda
from crownlands.games.colonise.pages.offers import SpendButtons
from crownlands.games.colonise.pages.orders import ProvinceCard, small
from crownlands.games.colonise.pages.pieces import Arrow, Marker, Piece, Way
from crownlands.games.colonise.pages.puzzle import PuzzleCard, puzzle_card
from crownlands.games.colonise.pages.race import Race
from crownlands.games.colonise.pages.reference import IllustratedReference
from crownlands.games.colonise.pages.rolls import LatestRoll, latest_roll
from crownlands.games.colonise.pages.selection import Selection
from crownlands.games.colonise.pages.sending import Sending
from crownlands.games.colonise.presentation import dangers, outlook, sums, upkeep, victories
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.standing import edits
from crownlands.games.colonise.terrains import terrains_of
from crownlands.web.game_pages import Counsel
from crownlands.web.views.expansions import title_played
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.table.scene import Scene

_MOMENTOUS = (
    "battle_",
    "captured",
    "besieged",
    "siege_failed",
    "defeated",
    "founded",
    "claim",
    "deserted",
)
_BOOKS_KEPT = 16

_books: dict[RuleTables, IllustratedReference] = {}


def hold(events: list[Event], own: bool) -> int:
    """The milliseconds for which a page dwells on a move with these events."""
    if own:
        return 0
    kinds = [event.kind for event in events]
    if any(kind.startswith(_MOMENTOUS) for kind in kinds):
        return 1700
    return 350 if "ended" in kinds else 1000 if {"marched", "rolled"} & set(kinds) else 750


def _book_of(rules: Rules) -> IllustratedReference:
    """Every request needs one. Rules cannot be hashed, but their tables can."""
    if len(_books) > _BOOKS_KEPT:
        _books.clear()
    book = _books[rules.tables] = _books.get(rules.tables) or IllustratedReference(rules)
    return book


def _counsel(hint: advisor.Hint) -> Counsel:
    told = [hint.why, *hint.warnings]
    if hint.bill and hint.bill.lacking:
        told.append(f"You first buy {hint.bill.purchase}.")
    return Counsel(hint.moves, hint.what, " ".join(told))


class Screen:
    """The map, the prompt and the cards, as one reader sees them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.state = state = cast(Colonise, scene.match.engine).field
        self.book = _book_of(state.rules)
        self.terrains = terrains_of(state.rules)
        self.map_svg = map_svg_of(state.board, self.terrains)
        self.choice = Selection.read(scene.choice, state)
        self.hints = scene.choice.get("hints") != "0"
        self.founding = state.phase == "found" and scene.acts(state.turn)
        self.acting = state.phase == "act" and scene.acts(state.turn)
        self.rolling = scene.acts(DICE)
        self.lesson = scene.lesson
        """The step that a lesson asks for. While there is one, nothing else is suggested."""
        self.offers = SpendButtons(state, self.book)

    @property
    def title(self) -> str:
        return title_played(self.scene.setup)

    @cached_property
    def forecaster(self) -> Forecaster:
        return Forecaster(self.state, self.scene.names)

    @cached_property
    def idle(self) -> dict[str, list[str]]:
        return chores.idle(self.state, self._covered) if self.acting and not self.lesson else {}

    @cached_property
    def agenda(self) -> Agenda | None:
        """The standing orders of whoever is at the screen. Lessons and puzzles have none."""
        scene, seat = self.scene, self.seat
        playing = seat in scene.people and seat not in self.state.defeated
        if not (playing and scene.live and self.state.phase in ("roll", "act")):
            return None
        taught = scene.scenario and (scene.scenario.is_lesson or self.puzzle)
        return None if taught else Agenda(scene, self.forecaster, seat)

    @cached_property
    def sending(self) -> Sending | None:
        """The journey that is on offer: to the chosen army's goal, or to the chosen Province."""
        card, choice, at = self.orders, self.choice, self.state.provinces
        if not (card and self.agenda and self.acting) or card.target or choice.panel:
            return None
        origin, goal = (
            (choice.province, choice.to) if choice.to else (choice.origin, choice.province)
        )
        if not (origin and goal) or origin == goal:
            return None
        if (army := at[origin].army) is None or army.owner != self.seat:
            return None
        return Sending(self.forecaster, self.agenda, at[origin], at[goal], choice.party)

    @cached_property
    def rally_points(self) -> dict[str, int]:
        """While one is being chosen: where it may be, and the turns to get there."""
        card, agenda = self.orders, self.agenda
        if self.choice.panel == "rally" and card and agenda and agenda.summons(card.province):
            return edits.rally_points(self.state, self.seat, card.province.name)
        return {}

    @cached_property
    def drawn_ways(self) -> list[tuple[Way, str]]:
        """The ways to draw, each with its kind. That of a journey on offer comes last."""
        found = self.agenda.ways(self.map_svg) if self.agenda else []
        if self.sending and self.sending.legs:
            offered = pieces.way(self.map_svg, self.sending.origin.name, self.sending.legs)
            found.append((offered, "offered"))
        return found

    @cached_property
    def sites(self) -> list[str]:
        return founding.sites(self.state) if self.founding else []

    @cached_property
    def seat(self) -> str:
        """Whose stock is shown: the one person's at this screen, or else the mover's."""
        playing = [seat for seat in self.scene.people if seat not in self.state.defeated]
        if self.scene.scenario and self.state.phase == "over":
            playing = self.scene.people
        return playing[0] if len(playing) == 1 and not self.scene.replay else self.state.turn

    @property
    def income(self) -> Counts | None:
        """What the next turn brings, if there will be one."""
        return self._next_turn.income

    @property
    def itemises_income(self) -> bool:
        """Whether there is more to an income than tax and buildings."""
        return self.book.uses.income_bonuses or self.book.uses.upkeep

    @property
    def income_lines(self) -> list[sums.IncomeLine]:
        return sums.realm_income(self._next_turn.then, self.seat)

    @cached_property
    def upkeep(self) -> upkeep.Upkeep:
        return upkeep.coming(self.forecaster.state, self.seat)

    @cached_property
    def race(self) -> Race:
        return Race(self.forecaster.state)

    @property
    def scoreboard(self) -> bool:
        """Whether to show it. A scenario's goals already tell of a victory that is one side's."""
        if self.scene.scenario:
            return bool(self.race.contested or self.race.teams or self.state.factions)
        return self.race.shown

    @cached_property
    def goal_places(self) -> set[str]:
        """The Provinces that a scenario's victories name."""
        ways = self.state.rules.victory.values() if self.scene.scenario else ()
        return {name for victory in ways for name in victory.holds}

    @cached_property
    def puzzle(self) -> PuzzleCard | None:
        return puzzle_card(self.scene)

    @property
    def won_by(self) -> str | None:
        """The victory that ended the game, in the words that follow "by"."""
        return victories.means(self.state, self.state.victory) if self.state.victory else None

    @cached_property
    def bids(self) -> list[victories.Bid]:
        return victories.bids(self.forecaster.state, self.scene.reader, self.forecaster.name)

    def relation(self, seat: str) -> str:
        """What follows a seat's name, to say what it is to the reader."""
        reader = self.scene.reader
        allied = reader in self.state.seats and self.state.allied(reader, seat)
        return " (you)" if seat == reader else " (ally)" if allied else ""

    @cached_property
    def terrains_on_map(self) -> list[str]:
        present = {place.terrain for place in self.state.places}
        return [kind.name for kind in self.terrains if kind.name in present]

    @property
    def free_factions(self) -> list[str]:
        return founding.free_factions(self.state)

    @property
    def good_faction(self) -> str | None:
        return cast(str | None, next(iter(self._steps.values())).move.get("faction"))

    @cached_property
    def last_turn(self) -> str | None:
        return self.forecaster.last_turn() if self.acting and not self.puzzle else None

    @cached_property
    def pieces(self) -> list[Piece]:
        scene, leaving = self.scene, self.upkeep.deserters
        draw = partial(pieces.piece, self.state, self.map_svg, name=scene.name, reader=scene.reader)
        terrain = bool(self.terrains)
        return [
            draw(at, terrain=terrain, deserters=leaving.get(at.name)) for at in self.state.places
        ]

    @property
    def winners(self) -> str:
        return listed(map(self.forecaster.name, self.state.winners))

    @cached_property
    def holdings(self) -> dict[str, list[str]]:
        return {
            arms.tincture: [province.name for province in self.state.realm(seat)]
            for seat, arms in self.scene.arms.items()
        }

    @cached_property
    def waiting(self) -> list[str]:
        """The Provinces that Next has yet to reach: those with a hint, then the idle."""
        passed = [self.choice.province] if self.lesson else list(self.choice.passing().passed)
        return [name for name in {**self._hints, **self.idle} if name not in passed]

    @property
    def may_end(self) -> bool:
        """Whether the end of the turn is what is suggested, if no card suggests anything."""
        if self.lesson and self.lesson.move:
            return bool(self.lesson.move["do"] == "end")
        return not (self.next or (self.puzzle and self.puzzle.failure))

    @cached_property
    def hint(self) -> advisor.Hint | None:
        """For the chosen Province, or with none chosen, for the one that Next leads to."""
        return self._hints.get(self.choice.province or self.next or "")

    @property
    def counsel(self) -> Counsel | None:
        """The hint, as the advisor gives it."""
        return _counsel(self.hint) if self.hint else None

    @property
    def counsel_with_orders(self) -> Counsel | None:
        """For a seat that has standing orders, the first step that they leave to its player."""
        if not (self.acting and self.agenda and self.agenda.lines):
            return None
        step = next(iter(self._steps.values()), None)
        return _counsel(step) if step else self.agenda.counsel

    @cached_property
    def alarm(self) -> dangers.Alarm | None:
        shown = self.hints and self.acting and not self.lesson
        return dangers.alarm(self.state, self.forecaster.name) if shown else None

    @cached_property
    def next(self) -> str | None:
        return next(iter(self.waiting), None)

    @cached_property
    def orders(self) -> ProvinceCard | None:
        if self.choice.province is None:
            return None
        return ProvinceCard(self.forecaster, self.choice, self.hint, acting=self.acting)

    @cached_property
    def good_site(self) -> str:
        if faction := self.choice.faction:
            return slow(site_for, self.state, faction, keep=False, small=small(self.state))
        return next(iter(self._steps))

    @cached_property
    def roll(self) -> LatestRoll | None:
        return latest_roll(self.scene)

    @cached_property
    def finale(self) -> finale.Finale | None:
        shown = self.state.phase == "over" and not self.scene.replay
        if not shown or self.choice.panel or self.choice.province:
            return None
        return finale.finale(self.scene, self.state, self.forecaster.period)

    @cached_property
    def highlight(self) -> str | None:
        if self.sending:
            return self.sending.goal.name
        return self._route[-1] if self._route else None

    @cached_property
    def markers(self) -> list[Marker]:
        """Where the chosen army may go, besides where it is heading. A lesson marks only one."""
        if (card := self.orders) is None or (self.sending and self.choice.to):
            return []
        return [
            pieces.marker(self.map_svg, [card.province.name, *card.way_to(at.name), at.name])
            for at in card.destinations
            if at != card.target and (not self.lesson or at.name == card.hinted.get("to"))
        ]

    @cached_property
    def arrow(self) -> Arrow | None:
        return pieces.arrow(self.map_svg, self._route) if len(self._route) > 1 else None

    @cached_property
    def frame(self) -> list[tuple[int, int]]:
        """The points that the map should bring into view. The first matters most."""
        if self.scene.scenario and self.scene.scenario.surveying and not self.orders:
            return []
        if self.sending and self.choice.to:
            way = [self.sending.origin.name, *(at for leg in self.sending.legs for at in leg)]
            return [self.map_svg.centres[name] for name in (self.choice.to, *way)]
        if self.rally_points:
            return [self.map_svg.centres[name] for name in (*self._route, *self.rally_points)]
        stops = self.agenda.stops if self.agenda and not self.orders else []
        names = self._route or [stop.question.province for stop in stops[:1]]
        names = names or ([self.next] if self.next else [])
        if self.acting and self.lesson and self.lesson.move and not self.orders:
            coming, made = self.lesson.move, self.scene.entry.move or {}
            names = lesson.places(self.state, coming) or lesson.places(self.state, made)
        if self.orders and len(names) > 2:
            # A small screen may not hold a long march, and its goal is what is being judged.
            names = names[::-1]
        if self.orders and not self.orders.target:
            names = [*names, *(way.name for way in self.orders.destinations)]
        if self.puzzle and not self.orders:
            # Its map is small, and any piece on it may matter.
            names = [*sorted(self.goal_places), *names, *self.state.provinces]
        return [self.map_svg.centres[name] for name in names]

    def on_tap(self, province: Province) -> str:
        """The selection that a tap on a Province makes. Foreign land beside an army is its goal."""
        orders = self.orders
        ours = self.state.turn in (province.owner, province.army and province.army.owner)
        if orders and not ours and province in orders.destinations:
            return orders.heading_for(province)
        # Whoever taps a ready army means the army, whatever the hint for its Province may be.
        marching = "move" in self.idle.get(province.name, ())
        tab = "army" if marching else None
        if not (orders and self._may_send(orders, province)):
            return self.choice.select(province.name, tab=tab)
        if ours and not ways.hostile(self.seat, province):
            # They may only want to build there, which must take no more presses than it would.
            return self.choice.select(province.name, tab=tab, origin=orders.province.name)
        return self.choice.select(orders.province.name, tab=orders.tab, to=province.name)

    def _may_send(self, card: ProvinceCard, goal: Province) -> bool:
        """Whether a tap may mean a journey: of the chosen army, or of a Settler just summoned."""
        if not (self.agenda and card.commands) or self.choice.panel:
            return False
        if goal.name in (card.province.name, self.choice.to) or goal in card.destinations:
            return False
        if card.tab == "summon" and goal.owner is None:
            return self.agenda.has_spare_settler(card.province)
        return card.tab == "army"

    @property
    def _covered(self) -> frozenset[tuple[str, str]]:
        return self.agenda.covered if self.agenda else frozenset()

    @cached_property
    def _next_turn(self) -> outlook.NextTurn:
        return outlook.next_turn(self.forecaster.state, self.seat)

    @property
    def _hints(self) -> dict[str, advisor.Hint]:
        if self.acting and self.lesson and self.lesson.move:
            return lesson.hints_for(self.state, self.lesson.move, self.lesson.say)
        return self._steps if self.hints and self.acting else {}

    @cached_property
    def _steps(self) -> dict[str, advisor.Hint]:
        """The next step in each Province that has one, and is not left to standing orders."""
        # The map holds no secrets, so all who give the seats the same names share one answer.
        agenda, covered = self.agenda, self._covered
        key = (self.scene.id, self.scene.entry.seq, covered, *self.scene.names.items())
        found = slow(advisor.hints, self.forecaster, covered, key=key, small=small(self.state))
        return {at: hint for at, hint in found.items() if not (agenda and agenda.upsets(hint.move))}

    @cached_property
    def _route(self) -> list[str]:
        """Where the order being chosen or the move being shown is: one Province, or a whole way."""
        if card := self.orders:
            onward = [*card.way_to(card.target.name), card.target.name] if card.target else []
            return [card.province.name, *onward]
        if not (self.acting or self.rolling or self.founding):
            for event in self.scene.entry.events:
                if "province" in event.facts and event.kind != "finished":
                    facts = event.facts
                    start = [facts["origin"], *facts.get("via", ())] if "origin" in facts else []
                    return [*start, facts["province"]]
        return []
