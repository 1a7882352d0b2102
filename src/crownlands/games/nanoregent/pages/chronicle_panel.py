"""The panel beside the table that shows part of the chronicle, and takes its stories."""

from collections.abc import Iterator
from itertools import dropwhile, islice

from crownlands.games.nanoregent.pages.chronicle import Chronicle, ChronicleLine, Months, by_month
from crownlands.games.nanoregent.pages.forms.drafts import lost_story, whole
from crownlands.games.nanoregent.pages.visitor import Visitor


class ChroniclePanel:
    """Chooses the lines to show: the latest, or those from a chosen month back."""

    length = 24
    """About how many lines it shows."""

    def __init__(self, chronicle: Chronicle, visitor: Visitor) -> None:
        self._chronicle, self._scene, self._visitor = chronicle, chronicle.scene, visitor
        entries, choice = chronicle.state.chronicle, chronicle.scene.choice
        self.key = visitor.month_key
        self.months = sorted({entry.month for entry in entries}, reverse=True)
        self.chosen = whole(choice, self.key) or None
        telling = whole(choice, "tell", -1)
        self._telling = entries[telling] if 0 <= telling < len(entries) else None
        self.latest = f"{chronicle.state.month} {len(entries)}"
        """A mark that changes whenever there is something new to read."""
        self.cut = False
        """Whether `parts` left out an earlier edict."""

    def select(self, **changes: object) -> str:
        """The query for one of the panel's controls."""
        return self._visitor.select(**changes)

    def story_draft(self, line: ChronicleLine) -> str:
        """What a story's box begins with: the story as it stands, or one that was taken back."""
        assert line.entry is not None
        return line.entry.story or lost_story(self._scene, line.number, line.entry)

    def parts(self) -> Iterator[tuple[Chronicle, Months]]:
        """This episode's lines, newest first, and while they are few, some of the last one's."""
        scene, shown = self._scene, self._page()
        yield self._chronicle, by_month(shown)
        if scene.options.episode > 1 and len(shown) < self.length:
            earlier = [
                e for e in scene.campaign.episodes() if e.options.episode < scene.options.episode
            ]
            for before in earlier[-1:]:
                chronicle = Chronicle(before, self._chronicle.reader)
                yield chronicle, by_month(islice(chronicle.lines(), self.length - len(shown)))

    def _page(self) -> list[ChronicleLine]:
        """About `length` lines, with every edict of the oldest month among them.

        If the entry whose story is being told lies further back, its month is shown instead.
        """
        telling, shown = self._telling, list[ChronicleLine]()
        newest = self.chosen and max(self.chosen, telling.month if telling else 0)
        for line in dropwhile(lambda line: newest and line.month > newest, self._chronicle.lines()):
            if len(shown) < self.length or (line.entry and line.month == shown[-1].month):
                shown.append(line)
            elif telling and line.month == telling.month != shown[-1].month:
                shown = [line]
            elif line.month < min(shown[-1].month, (telling or shown[-1]).month):
                break
        self.cut = bool(shown and self.months) and self.months[-1] < shown[-1].month
        return shown
