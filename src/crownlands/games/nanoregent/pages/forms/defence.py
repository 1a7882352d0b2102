"""A defence while it is being put together."""

from typing import NamedTuple

from crownlands.core.match import Match, refusal
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, contesting, court_of
from crownlands.games.nanoregent.engine.odds import Odds
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.pages.forms.allocation import AllocationForm
from crownlands.games.nanoregent.pages.forms.drafts import Patch
from crownlands.games.nanoregent.presentation.defence import DefenceOption, Defences


class FriendRow(NamedTuple):
    """A seat that has pledged to the defender, with the edict's odds without it and with it."""

    seat: str
    points: Points
    burns: Points
    called: bool
    alone: Odds
    helped: Odds
    toggle: Patch


class DefenceForm:
    """Reads a defender's draft, and offers whole defences that one press fills in."""

    def __init__(self, match: Match, seat: str, drafts: dict[str, dict[str, str]]) -> None:
        state = court_of(match.engine)
        self.seat, self.key = seat, f"defence {len(state.chronicle)} {seat}"
        spare, draft = contesting.spare(state, seat), drafts.get(self.key, {})
        self.allocation = allocation = AllocationForm(state, seat, spare, draft, "")
        self._defences = defences = Defences(allocation)
        self.call = call = [friend for friend in defences.friends if draft.get(f"call.{friend}")]
        self.move: Json = {"by": seat, "do": "oppose", **allocation.fields}
        if call:
            self.move["call"] = call
        self.problem = refusal(match, self.move)
        self.possible = contesting.can_oppose(state, seat)
        self.refusing = bool(draft.get("refusing"))
        """Whether the defender has asked to oppose a gift."""
        self.defence = defences.calling(call, allocation.points, allocation.burn)
        self.chosen, self.if_allowed = defences.option(self.defence), defences.odds()
        price = burning.total(burning.defence_price(state.rules))
        self.rows = allocation.rows(self.chosen.burns, price)
        self.friends = [self._friend(friend) for friend in defences.friends]
        begun, stats = bool(allocation.points), state.rules.setup.stats
        more = any(pool in allocation.free and pool not in stats for pool in allocation.own)
        self.all_stats = None if begun else defences.all_stats(call)
        self.all_own = defences.all_own(call) if more else None
        self.suggested = None if begun else self._suggestion()

    def _friend(self, friend: str) -> FriendRow:
        defences, called = self._defences, friend in self.call
        others = [each for each in self.call if each != friend]
        alone, helped = (
            defences.option(defences.calling(call, self.allocation.points)).odds
            for call in (others, [*others, friend])
        )
        points, burns = defences.friends[friend], defences.cost_to(friend)
        toggle = {f"call.{friend}": "" if called else "yes"}
        return FriendRow(friend, points, burns, called, alone, helped, toggle)

    def _suggestion(self) -> DefenceOption | None:
        """The defence to fill in, or None if the form as it stands is the best answer."""
        if not self.friends:
            return self._defences.recommended(self.all_stats, self.all_own)
        best = self._defences.recommended_with_aid(self.call)
        # Two whole defences may be equal, and then only the first is marked.
        same = (each for each in (self.all_stats, self.all_own) if each == best)
        return None if best == self.chosen else next(same, best)

    def patch_for(self, option: DefenceOption) -> Patch:
        """Fill in a whole defence."""
        calls = {f"call.{friend}": "yes" for friend in option.aid}
        return self.allocation.patch_for({"points": option.points}) | calls
