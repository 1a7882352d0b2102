"""The card of the chosen Province: what is there, and what can be ordered from it."""

from functools import cached_property

from crownlands.core.shapes import Json
from crownlands.core.support.slow import slow
from crownlands.games.colonise.bots.advisor import Hint
from crownlands.games.colonise.engine import choices, formulas
from crownlands.games.colonise.engine.formulas import Contribution
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.pages.selection import Selection
from crownlands.games.colonise.presentation import dangers, orders
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.previews import ClashPreview, MarchPreview

_TABS = {"build": "build", "upgrade": "build", "summon": "summon"}
"""The tab on which each kind of move is ordered, if not the army's."""


def small(state: State) -> bool:
    """Whether planning a turn in this game costs less than asking a worker process would."""
    board, rules = state.board, state.rules
    kinds = len(rules.buildings) + len(rules.units) + len(rules.start)
    return len(board.provinces) <= 40 and len(board.borders) <= 120 and kinds <= 30


def _gists(forecaster: Forecaster, origin: str, parties: dict[str, Counts]) -> dict[str, str]:
    at = forecaster.state.provinces
    return {to: forecaster.march(at[origin], at[to], parties[to]).gist for to in parties}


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
            "army": self._reach,
            "build": choices.buildable(state, province),
            "summon": choices.summonable(state, province),
        }
        wishes = [
            "army" if self._choice.to else self._choice.tab,
            self.hinted_tab,
            *(tab for tab in useful if useful[tab]),
            *("build", "army"),
        ]
        return next((tab for tab in wishes if tab in self.tabs), None)

    @property
    def destinations(self) -> list[Province]:
        return self._reach if self.tab == "army" else []

    @cached_property
    def target(self) -> Province | None:
        return next((at for at in self.destinations if at.name == self._choice.to), None)

    @cached_property
    def plan(self) -> MarchPreview | None:
        if self.target is None:
            return None
        ready = self.province.army_of(self._state.turn).ready
        wanted = self._choice.party or self._usual(self.target)
        kinds = (kind for kind in self._state.rules.units if kind in ready)
        party = {kind: min(wanted.get(kind, 0), ready[kind]) for kind in kinds}
        return self._forecaster.march(self.province, self.target, party)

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
        told = [f"attack {sign}{term.amount}" for term in attack if term.source == kind]
        told += [f"defence {term.amount:+}" for term in defence if term.source == kind]
        return told[0] if told else ""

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
        parties = {target.name: self._usual(target) for target in self.destinations}
        origin, quick = self.province.name, small(self._state)
        return slow(_gists, self._forecaster, origin, parties, keep=not quick, small=quick)

    def heading_for(self, target: Province) -> str:
        return self._choice.select(self.province.name, to=target.name, party=self._usual(target))

    def verb(self, target: Province) -> str:
        return orders.verb_for(self._state.turn, target)

    def why_not(self, verb: str) -> str | None:
        return orders.why_not(self._state, self.order(verb))

    def order(self, verb: str) -> Json:
        return {"by": self._state.turn, "do": verb, "province": self.province.name}

    @property
    def has_settler(self) -> bool:
        army = self.province.army
        return army is not None and any(k in army.units for k in self._state.rules.settler_kinds)

    @property
    def strength(self) -> tuple[int, int]:
        """The army's attack, and its strength when it is attacked."""
        state, army = self._state, self.province.army
        assert army is not None
        defending = dangers.strength(state, self.province, army)
        return formulas.attack(state, army.units), defending

    def siege(self, reader: str) -> ClashPreview | None:
        return self._forecaster.siege(self.province, reader) if self.province.siege else None

    @property
    def danger(self) -> str | None:
        if not self.commands:
            return None
        return dangers.threat(self._state, self.province, self._forecaster.name)

    @cached_property
    def _reach(self) -> list[Province]:
        if not self.commands or self.province.army is None:
            return []
        names = choices.destinations(self._state, self.province, self.province.army)
        return [self._state.provinces[name] for name in names]

    def _usual(self, target: Province) -> Counts:
        if self.hinted.get("to") == target.name:
            return dict(self.hinted["units"])
        return orders.usual_party(self._state, self.province, target)
