"""`crownlands review`, which names the costliest turns of a recorded game."""

from pathlib import Path

from crownlands import files, setups
from crownlands.cli.output import refusing, say
from crownlands.core.prose import counted
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import play_through
from crownlands.core.seats import SPECTATOR
from crownlands.core.shapes import quote, suggest
from crownlands.lab.review.costs import review
from crownlands.lab.review.telling import tell


def print_review(path: Path, seat: str | None) -> None:
    """Review that seat, or else each that the record does not give to a bot."""
    with refusing(ValueError):
        data = files.read(path, "record")
        record = read_record(data)
        match = setups.reopen(record)
        play_through(match, record)
        game, bots = match.setup.game, record.table.bots if record.table else {}
        if game.review is None:
            raise ValueError(f"{game.title} has no bot that can review a game.")
        if not match.over:
            raise ValueError("The game is not over, so it cannot be reviewed yet.")
        if seat not in (None, *match.seats):
            raise ValueError(f"There is no seat {quote(seat)}. {suggest(seat or '', match.seats)}")
        seats = [seat] if seat else [each for each in match.seats if each not in bots]
        if not seats:
            raise ValueError("Bots played every seat. Choose one with --as SEAT.")
    for each in seats:
        found = review(data, each, range(record.table.opening if record.table else 0))
        costly = counted(len(found.costly), "costly turn") if found.costly else "no costly turn"
        say(f"{each}: {costly} among the {found.judged} tried, of {found.turns}.", "")
        for turn in found.costly:
            own, hards = turn.percents
            told = tell(game, turn, SPECTATOR, {})
            say(f"{turn.called} left the chance of winning at {own}%, and Hard’s at {hards}%.")
            for part in (filter(None, [told.situation]), told.own, told.hards):
                say(*(f"  {line}" for line in part), "")
