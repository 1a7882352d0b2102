"""A defence while it is being put together."""

from crownlands.core.match import Match, refusal
from crownlands.games.nanoregent.engine import burning, contesting, court_of
from crownlands.games.nanoregent.engine.entries import Defence
from crownlands.games.nanoregent.pages.forms.allocation import AllocationForm
from crownlands.games.nanoregent.presentation.defence import Defences


class DefenceForm:
    """Reads a defender's draft, and offers whole defences that one press fills in."""

    def __init__(self, match: Match, seat: str, drafts: dict[str, dict[str, str]]) -> None:
        state = court_of(match.engine)
        self.seat, self.key = seat, f"defence {len(state.chronicle)} {seat}"
        spare, draft = contesting.spare(state, seat), drafts.get(self.key, {})
        self.allocation = allocation = AllocationForm(state, seat, spare, draft, "")
        self.move = {"by": seat, "do": "oppose", **allocation.fields}
        self.problem = refusal(match, self.move)
        self.possible = contesting.can_oppose(state, seat)
        self.defence, defences = Defence(allocation.points, allocation.burn), Defences(allocation)
        self.chosen, self.if_allowed = defences.option(self.defence), defences.odds()
        price = burning.total(burning.defence_price(state.rules))
        self.rows = allocation.rows(self.chosen.burns, price)
        begun, stats = bool(allocation.points), state.rules.setup.stats
        more = any(pool in allocation.free and pool not in stats for pool in allocation.own)
        self.all_stats = None if begun else defences.all_stats()
        self.all_own = defences.all_own() if more else None
        self.suggested = None if begun else defences.recommended(self.all_stats, self.all_own)
