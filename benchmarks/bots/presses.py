"""Counts the presses of a game of Colonise in the browser, with standing orders and without.

Run it with `python -m benchmarks.bots.presses`. One scripted player takes its wishes from the
`normal` bot's plan, and leaves to standing orders all that they can do. It is compared with a
player who makes the very same moves by hand and is offered no surrender, and with `normal` itself
by hand, whose game is its own.

Choosing a Province, a tab or a destination is a press, as is every button. Where there is doubt,
play by hand gets the benefit: purchases are free, and any number of recruits is one press.
"""

import argparse
from collections import Counter
from typing import NamedTuple, cast

import crownlands
from crownlands import catalog
from crownlands.bots import Bot
from crownlands.core.match import Match, refusal
from crownlands.core.moves import as_dict
from crownlands.core.shapes import Json
from crownlands.games.colonise.bots.plan.routine import plan_turn
from crownlands.games.colonise.bots.plan.turn import TurnPlan
from crownlands.games.colonise.bots.style import Style
from crownlands.games.colonise.engine import Colonise
from crownlands.games.colonise.engine.state import State
from crownlands.games.colonise.pages.orders import ProvinceCard
from crownlands.games.colonise.pages.selection import Selection
from crownlands.games.colonise.presentation import orders as getting_ready
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.standing import edits, journeys, running, surrender
from crownlands.games.colonise.standing.orders import Orders
from crownlands.lab import scripting

SEATS = ["red", "blue"]
ROUNDS = 80
"""After which a game is cut off, and counts as not won."""
TRAVELS = ("advance", "hunt", "rally", "return")
"""The bot's motives for a march towards something farther off."""
NEAR = 2
"""Moves within which a party is led by hand."""
GOVERNORS_WORK = ("expand", "trek")
ROUTINE = "outgrow"
"""Its motive for recruits that answer no threat. An order would raise the others too late."""


class Page:
    """Counts one player's presses, by what they were for."""

    def __init__(self) -> None:
        self.presses: Counter[str] = Counter()
        self._open: tuple[str | None, str | None] = None, None
        """The Province that is selected, and the tab if one was chosen."""

    def press(self, purpose: str, times: int = 1) -> None:
        """Presses after which no Province is selected."""
        self.presses[purpose] += times
        self._open = None, None

    def on_card(self, purpose: str, state: State, province: str, tab: str, times: int = 1) -> None:
        """Presses on a tab of a Province's card, with those that it takes to get there."""
        selected, chosen = self._open if self._open[0] == province else (None, None)
        choice = Selection("", province=province, tab=chosen)
        shown = ProvinceCard(Forecaster(state, {}), choice, None, acting=True).tab
        self.presses[purpose] += (selected is None) + (shown != tab) + times
        self._open = province, tab if tab == "summon" else None

    def move(self, state: State, move: Json) -> None:
        """A move made by hand."""
        match move["do"]:
            case "build" | "upgrade":
                self.on_card("building", state, move["province"], "build")
            case "summon":
                self.on_card("summoning", state, move["province"], "summon")
            case "settle":
                self.on_card("marching", state, move["province"], "army")
            case "move":
                origin, target = state.provinces[move["from"]], state.provinces[move["to"]]
                usual = getting_ready.usual_party(state, origin, target, tuple(move.get("via", ())))
                self.set_out(state, origin.name, move.get("units", usual), usual)
            case "found":
                self.press("other", 2)
            case "end":
                self.press("other")

    def set_out(self, state: State, origin: str, party: Json, usual: Json) -> None:
        """A march or a journey: its destination, its button, and two for each number changed."""
        changed = sum(party.get(kind, 0) != usual.get(kind, 0) for kind in party | usual)
        self.on_card("marching", state, origin, "army", 2 + 2 * changed)
        self._open = None, None

    def edit(self, state: State, change: Json) -> None:
        match change["do"]:
            case "send":
                usual = journeys.usual_party(state, state.turn, change["from"])
                self.set_out(state, change["from"], change["units"], usual)
            case "recruit":
                self.on_card("summoning", state, change["province"], "summon")
            case "govern" | "expand":
                self.press("building", 2)
            case _:
                self.press("marching")


def field(match: Match) -> State:
    return cast(Colonise, match.engine).field


class ScriptedPlayer:
    """Fights by hand. It leaves building, routine recruiting and long marches to its orders."""

    def __init__(self, match: Match, seat: str) -> None:
        self._match, self._seat, self._orders = match, seat, Orders()
        self.page, self.by_hand = Page(), Page()
        """Its own presses, and those that the same moves would take with no orders."""

    def take_turn(self) -> None:
        state = field(self._match)
        plan = TurnPlan(state.scratch(), Style())
        plan_turn(plan)
        if state.phase == "found":
            self._play(as_dict(plan.moves[0]))
            return
        if not self._orders.govern_all:
            self._edit({"do": "govern", "on": True})
            self._edit({"do": "expand", "on": True})
        for move, (motive, aim, _) in zip(map(as_dict, plan.moves), plan.reasons, strict=True):
            if motive in GOVERNORS_WORK:
                continue
            if move["do"] == "summon":
                self._summon(move, motive)
            elif move["do"] == "move" and not refusal(self._match, move):
                self._march(move, motive, aim)
        self._end()

    def _summon(self, move: Json, motive: str) -> None:
        state, home = field(self._match), move["province"]
        if motive == ROUTINE and move["unit"] in state.rules.troop_kinds:
            if home not in self._orders.recruits:
                for other in self._orders.recruits:
                    self._edit({"do": "recruit", "province": other, "unit": None})
                self._edit({"do": "recruit", "province": home, "unit": move["unit"]})
        elif bill := getting_ready.bill(state, move):
            for each in bill.moves:
                self._play(each)

    def _march(self, move: Json, motive: str, aim: str) -> None:
        state, origin = field(self._match), move["from"]
        party = move.get("units") or dict(state.provinces[origin].army_of(self._seat).ready)
        if motive in TRAVELS:
            sent = any(each.at == origin for each in self._orders.journeys)
            if sent or state.provinces[origin].siege:
                return
            if journeys.destinations(state, self._seat, origin, party).get(aim, 0) > NEAR:
                self._edit({"do": "send", "from": origin, "to": aim, "units": party})
                return
        self._play(move)

    def _end(self) -> None:
        """Press End turn, and again if a party stops to ask. Such a party waits for a new wish."""
        shown = running.preview(field(self._match), self._seat, self._orders)
        self._orders = shown.orders
        for move in shown.moves:
            self.by_hand.move(field(self._match), move)
            self._match.play(move)
        if asking := [question for question in shown.questions if question.new]:
            self.page.press("other")
            for question in asking:
                self._edit({"do": "halt", "journey": question.journey})
        self._play({"by": self._seat, "do": "end"})

    def _edit(self, change: Json) -> None:
        state = field(self._match)
        self.page.edit(state, change)
        self._orders = edits.edit(state, self._seat, self._orders, change)

    def _play(self, move: Json) -> None:
        state = field(self._match)
        self.page.move(state, move)
        self.by_hand.move(state, move)
        self._orders = edits.after_move(state, self._orders, move)
        self._match.play(move)


class Result(NamedTuple):
    """How one player's game went."""

    won: bool
    presses: Counter[str]


class Results(NamedTuple):
    """One seed's game, for each player."""

    with_orders: Result
    playing_on: Result
    """With orders, but refusing the rival's surrender."""
    same_moves: Result
    normal: Result


def compare(seed: int, against: str, rules: str) -> Results:
    """The seed chooses the island, the seat and the dice."""
    islands = catalog.built_in("map")
    island, seat, rival = islands[seed // 2 % len(islands)], SEATS[seed % 2], SEATS[1 - seed % 2]
    match = crownlands.new_match("colonise", SEATS, seed=seed, rules=rules, map=island)
    twin = match.copy()
    player, accepted = ScriptedPlayer(match, seat), None
    bot = crownlands.bot("colonise", against, seed=seed)
    while _reaches_turn(match, seat, bot):
        if accepted is None and surrender.hopeless(match.seen_by(rival)):
            accepted = Result(True, player.page.presses + Counter(other=1))
        player.take_turn()
    page, bot = Page(), crownlands.bot("colonise", against, seed=seed)
    normal = crownlands.bot("colonise", "normal", seed=seed)
    while _reaches_turn(twin, seat, bot):
        move = normal.choose(twin.seen_by(seat))
        page.move(field(twin), move)
        twin.play(move)
    playing_on = Result(seat in match.winners, player.page.presses)
    same_moves = Result(playing_on.won, player.by_hand.presses)
    normally = Result(seat in twin.winners, page.presses)
    return Results(accepted or playing_on, playing_on, same_moves, normally)


def _reaches_turn(match: Match, seat: str, rival: Bot) -> bool:
    """Play on until the seat is awaited, and say whether it is."""
    while not match.over and field(match).round <= ROUNDS:
        if (mover := match.awaiting[0]) == seat:
            return True
        if mover == "dice":
            match.roll()
        else:
            match.play(rival.choose(match.seen_by(mover)))
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=scripting.positive, default=200)
    parser.add_argument("--seed", type=int, default=9000, help="that of the first game")
    parser.add_argument("--against", default="easy")
    parser.add_argument("--rules", default="balanced")
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + given.games)
    games = [compare(seed, given.against, given.rules) for seed in seeds]
    shared = [game for game in games if all(result.won for result in game)]
    purposes = "building", "summoning", "marching", "other"
    scripting.heading(
        f"Presses a game against `{given.against}`, in the {len(shared)} of {len(games)} games "
        "that every player won",
        *("Player", "Won", *map(str.title, purposes), "Presses", "With orders, % of that"),
    )
    names = "With orders", "With orders, playing on", "The same moves by hand", "`normal` by hand"
    totals = [sum((game[n].presses for game in shared), Counter[str]()) for n in range(len(names))]
    for number, (name, total) in enumerate(zip(names, totals, strict=True)):
        counts = [*(total[purpose] for purpose in purposes), total.total()]
        scripting.row(
            *(name, sum(game[number].won for game in games)),
            *(f"{count / max(1, len(shared)):.0f}" for count in counts),
            f"{100 * totals[0].total() / max(1, total.total()):.0f}",
        )


if __name__ == "__main__":
    main()
