"""`crownlands replay` and `crownlands verify`, which read a record."""

import json
from pathlib import Path

from crownlands import catalog, files, setups
from crownlands.cli.output import refusing, say
from crownlands.core.prose import counted, listed
from crownlands.core.records.record import read_record
from crownlands.core.records.replay import replay, verify
from crownlands.core.seats import SPECTATOR

_UNPROVED = "typed in, or made before an import"


def tell_story(path: Path, as_json: bool, seat: str | None) -> None:
    with refusing(ValueError):
        record = read_record(files.read(path, "record"))
        match = setups.reopen(record)
        events = [event for step in replay(match, record) for event in step.events]
        state = match.state() if seat is None else match.view(seat)
    if as_json:
        say(json.dumps(state))
        return
    words = catalog.words(match.setup.game)
    lines = [f"{match.setup.game.title}: {listed(match.seats)}"]
    for event in events:
        if seat is not None and not event.shown_to(seat):
            continue
        if heading := words.chapter(event):
            lines += ["", heading]
        if told := words.tell(event, SPECTATOR):
            lines.append(f"  {told} [{event.rule}]")
    if not match.over:
        lines += ["", f"The game is not over. It awaits {listed(match.awaiting)}."]
    say(*lines)


def check_dice(path: Path) -> None:
    with refusing(ValueError):
        record = read_record(files.read(path, "record"))
        tally = verify(setups.reopen(record), record)
    if not tally.verified:
        cause = (
            f"The record marks its {counted(tally.unverified, 'roll')} as unverified: {_UNPROVED}."
            if tally.unverified
            else "The record has no rolls."
        )
        say(f"Nothing could be checked. {cause}")
        return
    say(f"{counted(tally.verified, 'roll')} verified against the published hash.")
    dice = "the dice"
    if tally.unverified:
        dice = "the verified rolls"
        say(f"{counted(tally.unverified, 'roll')} unverified: {_UNPROVED}.")
    say(f"This shows that {dice} were not altered, not that the host never looked ahead.")
