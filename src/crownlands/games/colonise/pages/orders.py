"""The card of the chosen Province: what is there, and what can be ordered from it."""

from functools import cached_property

from crownlands.core.match import Match, refusal
from crownlands.core.shapes import Json
from crownlands.core.slow import slow
from crownlands.games.colonise.engine import battles, choices, sieges, units
from crownlands.games.colonise.engine.state import Counts, Province, State
from crownlands.games.colonise.pages.choice import Choice
from crownlands.games.colonise.pages.coach import Hint, small
from crownlands.games.colonise.presentation import forecast


class Orders:
    def __init__(
        self,
        match: Match,
        state: State,
        choice: Choice,
        hint: Hint | None,
        setting: forecast.Setting,
        *,
        acting: bool,
    ) -> None:
        assert choice.province is not None
        self._match, self._state, self._choice, self._hint = match, state, choice, hint
        self._setting = setting
        self.province = province = state.provinces[choice.province]
        army = province.army
        self.commands = acting and army is not None and army.owner == state.turn
        self.tabs = ["army"] if self.commands else []
        if acting and province.owner == state.turn:
            self.tabs += ["build", "summon"]
        self.defence = sieges.defence(state.rules, province)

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
            self._hint and self._hint.tab,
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
    def plan(self) -> forecast.MarchPreview | None:
        if self.target is None:
            return None
        ready = self.province.army_of(self._state.turn).ready
        wanted = self._choice.party or self._usual(self.target)
        kinds = (kind for kind in self._state.rules.units if kind in ready)
        party = {kind: min(wanted.get(kind, 0), ready[kind]) for kind in kinds}
        return forecast.plan(
            self._match, self._state, self.province, self.target, party, self._setting
        )

    @property
    def better_withdraw(self) -> bool:
        """Whether the gold belongs on "Attack, then withdraw"."""
        plan, hint = self.plan, self._hint
        if plan is None or not plan.may_withdraw:
            return False
        return not plan.succeeds or bool(hint and hint.withdraw and hint.to == self._choice.to)

    @cached_property
    def gists(self) -> dict[str, str]:
        """A few words on the march to each destination."""
        match, state, origin = self._match, self._state, self.province.name
        parties = {target.name: self._usual(target) for target in self.destinations}
        quick = small(state)
        return slow(forecast.gists, match, state, origin, parties, keep=not quick, small=quick)

    def heading_for(self, target: Province) -> str:
        return self._choice.select(self.province.name, to=target.name, party=self._usual(target))

    def verb(self, target: Province) -> str:
        return forecast.verb_for(self._state.turn, target)

    def why_not(self, verb: str) -> str | None:
        return refusal(self._match, self.order(verb))

    def order(self, verb: str) -> Json:
        return {"by": self._state.turn, "do": verb, "province": self.province.name}

    @property
    def has_settler(self) -> bool:
        army = self.province.army
        return army is not None and any(k in army.units for k in self._state.rules.settler_kinds)

    @property
    def strength(self) -> tuple[int, int]:
        """The army's attack, and its strength when it is attacked."""
        group = self.province.army.units if self.province.army else {}
        rules = self._state.rules
        return units.attack(rules, group), battles.defending_strength(rules, group)

    def siege(self, reader: str) -> forecast.Contest | None:
        if self.province.siege is None or self.province.army is None:
            return None
        return forecast.siege_ahead(self._state, self.province, reader, self._setting)

    @property
    def stalled(self) -> bool:
        """Whether a siege has stopped the building here."""
        return self._state.cut_off(self.province)

    @property
    def danger(self) -> str | None:
        army = self.province.army
        if not self.commands or army is None:
            return None
        return forecast.threat(self._state, army.owner, self.province, army.units, self._setting)

    @cached_property
    def _reach(self) -> list[Province]:
        if not self.commands or self.province.army is None:
            return []
        names = choices.destinations(self._state, self.province, self.province.army)
        return [self._state.provinces[name] for name in names]

    def _usual(self, target: Province) -> Counts:
        hint = self._hint
        if hint and hint.party and hint.to == target.name:
            return hint.party
        return forecast.usual_party(self._state, self.province, target)
