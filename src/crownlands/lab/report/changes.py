"""How one ruleset of a playtest differs from another, in the Workshop editor's words."""

from collections.abc import Collection

from crownlands import catalog
from crownlands.core.shapes import Json
from crownlands.lab.rules.outline import rule_changes, subjects
from crownlands.lab.rules.unused import unused_changes
from crownlands.lab.rules.validation import in_force
from crownlands.lab.run.plan import PlaytestPlan


def changes(baseline: PlaytestPlan, plan: PlaytestPlan, items: Collection[str]) -> Json:
    """How the plan's rules differ from the baseline's, as JSON.

    `items` are the things whose uses are counted. Those that a change touches are listed.
    """
    game = catalog.game(plan.game)
    before, after = in_force(game, baseline.rules), in_force(game, plan.rules)
    found = rule_changes(game, after, before)
    keys = (key for each in found for key in each.node.path[-3:])
    return {
        "subjects": subjects(found) if found else "",
        "told": [f"{each.subject}: {each.change}." for each in found],
        "items": [key for key in dict.fromkeys(keys) if key in items],
        "idle": unused_changes(game, before, after),
    }
