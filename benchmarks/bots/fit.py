"""Fits and tests a game's `standing`. docs/maintainers/tuning-bots.md says how to use it."""

from crownlands import catalog
from crownlands.lab import scripting
from crownlands.lab.run.executor import uncrashed_results
from crownlands.lab.tuning.standing_weights import StandingFitter


def main() -> None:
    parser = scripting.options(__doc__, games=500)
    scripting.add_plan_options(parser)
    parser.add_argument("--bots", nargs="+", default=["mixed"])
    with scripting.running(parser) as (given, executor):
        games = uncrashed_results(scripting.plan_from(given, *given.bots), given.games, executor)
        fitter = StandingFitter(catalog.game(given.game), games)
    compared = dict.fromkeys(fitter.in_use, 0.0), fitter.in_use, fitter.fit()
    scripting.heading(f"From {fitter.turns} turns", "Weight", "Even chances", "In use", "Fitted")
    for name in fitter.in_use:
        scripting.row(f"`{name}`", *(f"{weights[name]:.3g}" for weights in compared))
    scripting.row("Log loss", *(f"{fitter.log_loss(weights):.3f}" for weights in compared))
    scripting.heading("With the weights in use", "Seats at a turn", "Chance given", "Won")
    for band in fitter.calibration():
        scripting.row(band.seats, f"{band.predicted:.0%}", f"{band.won:.0%}")


if __name__ == "__main__":
    main()
