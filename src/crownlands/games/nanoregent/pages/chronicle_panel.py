"""The panel beside the table that shows part of the chronicle, and takes its stories."""

from collections.abc import Iterator
from functools import cached_property

from crownlands.core.seats import GM
from crownlands.games.nanoregent.pages.chronicle import Chapter, Chronicle, ChronicleLine
from crownlands.games.nanoregent.pages.forms.drafts import lost_story, whole
from crownlands.games.nanoregent.pages.visitor import Visitor


class ChroniclePanel:
    """Chooses the months to show: the latest, or those from a chosen month back."""

    length = 20
    """About how many edicts and other lines it shows."""

    def __init__(self, chronicle: Chronicle, visitor: Visitor) -> None:
        self._chronicle, self._scene, self._visitor = chronicle, chronicle.scene, visitor
        entries, choice = chronicle.state.chronicle, chronicle.scene.choice
        self.key = visitor.month_key
        self.months = range(entries[-1].month, entries[0].month - 1, -1) if entries else range(0)
        self.chosen = whole(choice, self.key) or None
        telling = whole(choice, "tell", -1)
        self._telling = entries[telling].month if 0 <= telling < len(entries) else None
        self.latest = f"{chronicle.state.month} {len(entries)}"
        """A mark that changes whenever there is something new to read."""

    def select(self, **changes: object) -> str:
        """The query for one of the panel's controls."""
        return self._visitor.select(**changes)

    def teller(self, line: ChronicleLine) -> str | None:
        """The role in which the visitor may tell an edict's story (N5.7, N17.6)."""
        roles = self._visitor.roles
        return next((role for role in (line.entry.narrator, GM) if role in roles), None)

    def story_draft(self, line: ChronicleLine) -> str:
        """What a story's box begins with: the story as it stands, or one that was taken back."""
        return line.text or lost_story(self._scene, line.number, line.entry)

    @property
    def cut(self) -> bool:
        """Whether an earlier edict is left out."""
        return bool(self._page and self.months) and self.months[-1] < self._page[-1].number

    def parts(self) -> Iterator[tuple[Chronicle, list[Chapter]]]:
        """This episode's months, newest first, and while they are few, some of the last one's."""
        yield self._chronicle, self._page
        room = self.length - sum(map(_size, self._page))
        if room > 0 and not self._scene.access.replay and (last := self._scene.campaign.previous()):
            before = Chronicle(last, self._chronicle.reader)
            yield before, _latest(before, None, room)

    @cached_property
    def _page(self) -> list[Chapter]:
        """If the entry whose story is being told lies further back, its month is shown instead."""
        newest = self.chosen and max(self.chosen, self._telling or 0)
        shown = _latest(self._chronicle, newest, self.length)
        if self._telling and self._telling < shown[-1].number:
            return _latest(self._chronicle, self._telling, self.length)
        return shown


def _latest(chronicle: Chronicle, newest: int | None, room: int) -> list[Chapter]:
    """Whole months, from the newest back, until they fill the room."""
    shown = []
    for index, month in reversed(list(enumerate(chronicle.months))):
        if room <= 0:
            break
        if not newest or month.number <= newest:
            chapter = chronicle.chapter(index)
            shown += [] if chapter.is_blank else [chapter if chapter.finished else _live(chapter)]
            room -= _size(chapter)
    return shown


def _live(chapter: Chapter) -> Chapter:
    """While a month is being played, its latest edict comes first, where it can be seen."""
    told = [each for each in chapter.paragraphs if each.sentence and each.lines]
    if not told:
        return chapter
    latest = max(told, key=lambda each: max(line.number for line in each.lines))
    rest = [each for each in chapter.paragraphs if each is not latest]
    return chapter._replace(paragraphs=[latest._replace(lines=latest.lines[::-1]), *rest])


def _size(chapter: Chapter) -> int:
    return sum(len(each.lines) or 1 for each in chapter.paragraphs) or 1
