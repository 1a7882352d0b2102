"""A campaign's history as one book, which a page shows whole or a year at a time."""

from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from crownlands.core.prose import apart, listed
from crownlands.games.nanoregent.pages.chronicle import Chapter, Chronicle
from crownlands.games.nanoregent.pages.picture.frames import Picture
from crownlands.web.views.table.scene import Scene

YEAR = 12
SHORT = 20
"""A campaign of so many months is always shown whole."""


class Part(NamedTuple):
    """Some months of one episode, by their indices in its chronicle."""

    chronicle: Chronicle
    indices: range

    @property
    def episode(self) -> int:
        return self.chronicle.scene.options.episode

    @property
    def opens(self) -> bool:
        return self.indices[0] == 0

    @property
    def closes(self) -> bool:
        return self.chronicle.over and self.indices.stop == len(self.chronicle.months)

    @property
    def span(self) -> str:
        months = self.chronicle.months
        last = months[self.indices[-1]].number
        first = last and months[max(1, self.indices[0])].number
        return f"Months {first}–{last}" if first < last else f"Month {last or 1}"

    @property
    def key(self) -> str:
        return f"{self.episode}.{self.indices[0] // YEAR + 1}"

    @property
    def query(self) -> str:
        return urlencode({"choice": f"year={self.key}"})

    def chapters(self) -> list[Chapter]:
        return [self.chronicle.chapter(index) for index in self.indices]


class Book:
    """The chronicle of each episode that can be read, and a sentence for each that cannot."""

    def __init__(self, scene: Scene, kind: type[Chronicle], *, whole: bool = False) -> None:
        self.scene, self.credit = scene, kind.credit
        self.episodes = [kind(each) for each in scene.campaign.episodes()]
        names = {
            each.voice.name(seat): None
            for each in self.episodes
            for seat in each.scene.setup.seats
            if seat in each.state.countries or each.over
        }
        self.heading = f"The Chronicle of {listed(map(apart, names))}" if names else "The Chronicle"
        scenario = self.episodes[0].scene.setup.scenario
        self.title = scenario.title if scenario else ""
        """The title of the setting in which the campaign began."""
        damaged = scene.campaign.damaged([each.scene for each in self.episodes])
        missing = (f"Episode {number}" if number else "An episode" for number in damaged)
        self.gaps = [
            f"{name} is missing here, because its saved game is damaged." for name in missing
        ]
        short = sum(len(each.months) - 1 for each in self.episodes) <= SHORT
        self.years = [] if short else [year for each in self.episodes for year in _years(each)]
        """The parts in which a long book is read."""
        self._chosen = "all" if whole or short else scene.choice.get("year")

    @cached_property
    def parts(self) -> list[Part]:
        """What is shown: all of it, the chosen year, or else this table's latest."""
        if self._chosen == "all":
            return [Part(each, range(len(each.months))) for each in self.episodes]
        own = [year for year in self.years if year.chronicle.scene is self.scene]
        return [year for year in self.years if year.key == self._chosen][:1] or own[-1:]

    @cached_property
    def picture(self) -> Picture:
        """A frame for each month that is shown."""
        frames = []
        for part in self.parts:
            prefix = f"Episode {part.episode} · " * (len(self.episodes) > 1)
            own = part.chronicle.frames(part.indices)
            frames += [frame._replace(caption=prefix + frame.caption) for frame in own]
        *earlier, last = [part.chronicle for part in self.parts]
        return Picture(last.drawing(earlier), frames)


def _years(chronicle: Chronicle) -> list[Part]:
    """The founding goes with the first year, and a month or two left over with the last."""
    count = len(chronicle.months)
    starts = [0, *range(YEAR + 1, count - 2, YEAR)]
    return [
        Part(chronicle, range(*ends)) for ends in zip(starts, [*starts[1:], count], strict=True)
    ]
