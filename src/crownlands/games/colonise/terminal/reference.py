"""The rules in brief, with the table's own numbers."""

from crownlands.core.prose import a, counted, listed, title
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.terminal.board import field_of, stock
from crownlands.terminal.guide import Desk


def show(desk: Desk) -> None:
    rules, screen = field_of(desk).rules, desk.screen
    limit, siege = rules.game.round_limit, rules.siege
    screen.heading("On the map")
    for line in (
        "The last realm standing wins." + f" Play stops after round {limit}." * bool(limit),
        f"Each Province pays {words.goods(rules.tax)} a turn, and works on one building at a time.",
        "Units cross one border a turn. A Settler claims unclaimed land the turn after it arrives.",
        f"The army with more {rules.battle.compare} wins a battle and loses no one. A beaten "
        f"defender is destroyed; a beaten attacker loses {rules.battle.loss_percent}%.",
        f"To take a Province, besiege it with more attack than it has defence: for "
        f"{counted(siege.fortified_turns, 'turn')}, or {siege.open_turns} if it has no defence.",
        f"A die opens each turn, and may bring {listed(map(title, rules.problems), 'or')}.",
    ):
        screen.say(line, indent=2)
    screen.gap()
    works = [
        [
            title(name),
            stock(kind.cost),
            counted(kind.turns, "turn"),
            words.building(rules, name)
            + (f"; needs {a(title(kind.requires))}" if kind.requires else ""),
        ]
        for name, kind in rules.buildings.items()
    ]
    screen.table(("Building", "costs", "takes", ""), works)
    screen.gap()
    recruits = [
        [title(n), stock(kind.cost), words.unit(rules, n)] for n, kind in rules.units.items()
    ]
    screen.table(("Unit", "costs", ""), recruits)
