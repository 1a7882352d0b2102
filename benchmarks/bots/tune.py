"""Tunes a bot's weights by self-play. docs/maintainers/tuning-bots.md says how to use it."""

import sys

from crownlands.catalog.named_bots import name_with
from crownlands.lab import scripting
from crownlands.lab.tuning.bot_weights import WeightTuner


def main() -> None:
    parser = scripting.options(__doc__)
    scripting.add_plan_options(parser)
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--weights", nargs="+", default=[], help="only these, or these groups")
    parser.add_argument("--against", nargs="+", default=[], help="by default styles and strategies")
    parser.add_argument("--trials", type=scripting.positive, default=1500)
    parser.add_argument("--step", type=float, default=0.02, help="as a share of a nudge")
    with scripting.running(parser) as (given, executor):
        tuner = WeightTuner(scripting.plan_from(given, given.bot), given.weights, given.against)
        for values in tuner.run(given.trials, given.step, executor):
            print(name_with(given.bot, values), file=sys.stderr)
    scripting.heading(f"After {given.trials} trials", "Weight", "Before", "After")
    for weight in tuner.weights:
        scripting.row(f"`{weight.name}`", f"{weight.value:g}", f"{values[weight.name]:.3g}")


if __name__ == "__main__":
    main()
