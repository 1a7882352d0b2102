"""The card of the chosen Province: what is there, and what can be ordered from it."""

from functools import cached_property

from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.games.colonise.bots.advisor import Hint
from crownlands.games.colonise.engine import choices, formulas, founding
from crownlands.games.colonise.engine.formulas import Contribution
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.engine.ways import Via
from crownlands.games.colonise.pages.selection import Selection
from crownlands.games.colonise.presentation import dangers, orders, sums, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.previews import ClashPreview, MarchPreview

_TABS = {"build": "build", "upgrade": "build", "summon": "summon", "buy": None}
"""The tab on which each kind of move is ordered, if not the army's. A purchase belongs to none."""


def small(state: State) -> bool:
    """Whether planning a turn in this game costs less than asking a worker process would."""
    board, rules = state.board, state.rules
    kinds = len(rules.buildings) + len(rules.units) + len(rules.start)
    return len(board.provinces) <= 40 and len(board.borders) <= 120 and kinds <= 30


def _gists(
    forecaster: Forecaster, origin: str, marches: dict[str, tuple[Counts, Via]]
) -> dict[str, str]:
    at = forecaster.state.provinces
    return {to: forecaster.march(at[origin], at[to], *marches[to]).gist for to in marches}


class ProvinceCard:
    """What `orders.html` shows of the chosen Province."""

    def __init__(
        self, forecaster: Forecaster, choice: Selection, hint: Hint | None, *, acting: bool
    ) -> None:
        assert choice.province is not None
        self._forecaster, self._choice = forecaster, choice
        self._state = state = forecaster.state
        self.hinted: Json = hint.move if hint else {}
        """The move that a hint suggests here."""
        self.hinted_tab = _TABS.get(self.hinted["do"], "army") if hint else None
        self.province = province = state.provinces[choice.province]
        army = province.army
        self.commands = acting and army is not None and army.owner == state.turn
        self.tabs = ["army"] if self.commands else []
        if acting and province.owner == state.turn:
            self.tabs += ["build", "summon"]
        self.defence = formulas.defence(state, province)

    @cached_property
    def tab(self) -> str | None:
        state, province = self._state, self.province
        useful = {
            "army": self.ways,
            "build": choices.buildable(state, province),
            "summon": choices.summonable(state, province),
        }
        wishes = [
            # A goal that was chosen from the Summon tab is for the new Settler, and is no march.
            self._choice.tab or ("army" if self._choice.to else None),
            self.hinted_tab,
            *(tab for tab in useful if useful[tab]),
            *("build", "army"),
        ]
        return next((tab for tab in wishes if tab in self.tabs), None)

    @cached_property
    def ways(self) -> dict[str, list[Via]]:
        """The ways to each Province that the army can reach, if it takes orders here."""
        return orders.ways(self._state, self.province) if self.commands else {}

    @cached_property
    def destinations(self) -> list[Province]:
        return [self._state.provinces[name] for name in self.ways] if self.tab == "army" else []

    def way_to(self, name: str) -> Via:
        """The way that is chosen, or else the hint's, or else the shortest."""
        for via in self.ways[name] if name == self._choice.to else ():
            if self.last_stop(via) == self._choice.back:
                return via
        if self.hinted.get("to") == name:
            return tuple(self.hinted.get("via", ()))
        return self.ways[name][0]

    def last_stop(self, via: Via) -> str:
        """Where a party that takes this way goes back to (C18.4)."""
        return via[-1] if via else self.province.name

    @cached_property
    def target(self) -> Province | None:
        return next((at for at in self.destinations if at.name == self._choice.to), None)

    @cached_property
    def plan(self) -> MarchPreview | None:
        if self.target is None:
            return None
        via = self.way_to(self.target.name)
        able = orders.keeping_up(self._state, self._ready, len(via) + 1)
        wanted = self._choice.party or self._usual(self.target)
        kinds = (kind for kind in self._state.rules.units if kind in able)
        party = {kind: min(wanted.get(kind, 0), able[kind]) for kind in kinds}
        return self._forecaster.march(self.province, self.target, party, via)

    @property
    def too_slow(self) -> str | None:
        """Those who are ready, but cannot go as far as the march that is chosen."""
        assert self.plan is not None
        slow = {kind: count for kind, count in self._ready.items() if kind not in self.plan.party}
        return words.party(slow) if slow else None

    def share(self, kind: str) -> str:
        """What the units of a kind bring to the party that is chosen, if anything."""
        assert self.plan is not None
        assert self.target is not None
        state, party = self._state, self.plan.party
        attack: list[Contribution] = []
        defence: list[Contribution] = []
        formulas.siege_attack(state, self.target, state.turn, party, attack)
        formulas.strength(state, self.target, state.turn, party, {}, defence, defending=True)
        sign = "" if kind in state.rules.troop_kinds else "+"
        told = [f"attack {sign}{t.amount}" for t in attack if t.source == kind and not t.kind]
        told += [f"defence {t.amount:+}" for t in defence if t.source == kind and not t.kind]
        return told[0] if told else ""

    @property
    def could_settle(self) -> Counts:
        """One Settler of the chosen party, if it marches unopposed to unclaimed land."""
        plan, target = self.plan, self.target
        if plan is None or target is None or target.owner or plan.contests:
            return {}
        return next(({k: 1} for k in self._state.rules.settler_kinds if plan.party.get(k)), {})

    @property
    def better_withdraw(self) -> bool:
        """Whether the gold belongs on "Attack, then withdraw"."""
        plan, hinted = self.plan, self.hinted
        if plan is None or not plan.may_withdraw:
            return False
        return not plan.succeeds or ("withdraw" in hinted and hinted["to"] == self._choice.to)

    @cached_property
    def gists(self) -> dict[str, str]:
        """A few words on the march to each destination."""
        marches = {at.name: (self._usual(at), self.way_to(at.name)) for at in self.destinations}
        origin, quick = self.province.name, small(self._state)
        return slow(_gists, self._forecaster, origin, marches, keep=not quick, small=quick)

    def heading_for(self, target: Province) -> str:
        return self._choice.select(self.province.name, to=target.name, party=self._usual(target))

    def verb(self, target: Province) -> str:
        return orders.verb_for(self._state.turn, target)

    def why_not(self, verb: str) -> str | None:
        return orders.why_not(self._state, self.order(verb))

    def order(self, verb: str) -> Json:
        move = {"by": self._state.turn, "do": verb, "province": self.province.name}
        if verb == "found" and self._state.rules.factions:
            # Until one is chosen, any faction serves to ask whether the place will do.
            move["faction"] = self._choice.faction or founding.free_factions(self._state)[0]
        return move

    def income(self, seat: str) -> tuple[Counts, list[sums.IncomeLine]]:
        """What it gives its owner each turn, and why; if it has none, what it would give a seat."""
        place = self.province.copy()
        place.owner = place.owner or seat
        return formulas.income(self._state, place), sums.income(self._state, place)

    @cached_property
    def defences(self) -> sums.Sum:
        return sums.defence(self._state, self.province)

    @property
    def has_settler(self) -> bool:
        army = self.province.army
        return army is not None and any(k in army.units for k in self._state.rules.settler_kinds)

    @property
    def strength(self) -> tuple[int, int, sums.Sum]:
        """The attack of the army or garrison, and its strength when it is attacked, with terms."""
        state, place, army = self._state, self.province, self.province.army
        seat, units = (army.owner, army.units) if army else (None, place.garrison or {})
        return (
            formulas.attack(state, units),
            formulas.strength(state, place, seat, units, {}, defending=True),
            sums.strength(state, place, seat, units, {}, defending=True),
        )

    def siege(self, reader: str) -> ClashPreview | None:
        return self._forecaster.siege(self.province, reader) if self.province.siege else None

    @property
    def danger(self) -> str | None:
        if not self.commands:
            return None
        return dangers.threat(self._state, self.province, self._forecaster.name)

    @property
    def _ready(self) -> Counts:
        return self.province.army_of(self._state.turn).ready

    def _usual(self, target: Province) -> Counts:
        via = self.way_to(target.name)
        if (self.hinted.get("to"), tuple(self.hinted.get("via", ()))) == (target.name, via):
            return dict(self.hinted["units"])
        return orders.usual_party(self._state, self.province, target, via)
