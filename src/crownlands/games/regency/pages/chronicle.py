"""One chronicle of court and war: in full beside the map, and as a history to read or to save."""

from collections.abc import Sequence
from itertools import takewhile

from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.events import Event
from crownlands.core.shapes import Json
from crownlands.games.colonise.terrains import terrains_of
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.history.months import Happening
from crownlands.games.nanoregent.pages import chronicle as court
from crownlands.games.nanoregent.pages.annals import annals_of
from crownlands.games.nanoregent.pages.chronicle import Chapter, Paragraph
from crownlands.games.nanoregent.pages.markdown import plain_text
from crownlands.games.nanoregent.pages.picture.frames import Frame, Holding, Site
from crownlands.games.nanoregent.presentation.words import settles
from crownlands.games.regency.engine.month import is_of_court
from crownlands.games.regency.engine.state import State
from crownlands.games.regency.presentation import telling, words
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.table.scene import Scene

_AT_COURT = ("founded", "claimed", "adjusted", "happened", "struck", "ended")
"""The court's events that have a line beside the map, apart from edicts and income."""


class ChronicleVoice(words.Voice):
    """A voice that also says what each decree did on the map."""

    def __init__(self, scene: Scene, reader: str) -> None:
        super().__init__({}, reader, scene.names)
        self._scene = scene

    def effects(self, settled: Json) -> str:
        events = map(self._scene.options.named, self._aftermath(settled))
        told = filter(None, (words.tell(event, self.reader) for event in events))
        return " ".join(map(plain_text, told)) or super().effects(settled)

    def _aftermath(self, settled: Json) -> list[Event]:
        annals, number = annals_of(self._scene), settled["entry"]["month"]
        past = (month.happenings for month in reversed(annals.past) if month.number == number)
        for each in next(past, annals.happenings):
            if settles(each.event) and each.event.facts["index"] == settled["index"]:
                return _decreed(each.among)
        return []


def _decreed(events: Sequence[Event]) -> list[Event]:
    """The map's events among an edict's, short of the round that a month's last edict begins."""
    own = takewhile(lambda event: event.kind != "round", events)
    return [event for event in own if not is_of_court(event)] if any(map(settles, events)) else []


class AbridgedChronicle(court.Chronicle):
    """The history to read or to save, which leaves out the field's routine."""

    historian = telling.Historian()
    credit = (
        "Played in Regency, Crownlands’ own joining of Colonise, by Chris Richardson, and "
        "NanoRegent, by T.W.Wombat, under "
        "[CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
    )
    state: State

    def voice_for(self, reader: str) -> ChronicleVoice:
        return ChronicleVoice(self.scene, reader)

    def drawing(self, earlier: Sequence[court.Chronicle] = ()) -> MapSvg:
        field = self.state.field
        return map_svg_of(field.board, terrains_of(field.rules))

    def frames(self, indices: Sequence[int]) -> list[Frame]:
        scene = self.scene
        ends = [
            *(step for step in scene.timeline.chapter_steps() if step <= scene.step),
            scene.step,
        ]
        steps = [ends[indices[0] - 1] if indices[0] else 0, *(ends[index] for index in indices)]
        engines = dict(zip(read := sorted(set(steps)), scene.timeline.engines(read), strict=True))
        owners = [_owners(court_of(engines[step])) for step in steps]
        return [
            self._on_the_map(self.months[index].number, before, after)
            for index, before, after in zip(indices, owners, owners[1:], strict=False)
        ]

    def _on_the_map(self, month: int, before: Json, after: Json) -> Frame:
        def held_by(seat: str | None) -> tuple[Site, ...]:
            return tuple(Site(name, name) for name, owner in after.items() if owner == seat)

        holdings = tuple(
            Holding(arms, self.voice.name(seat), self.names.ruler(seat), held_by(seat))
            for seat, arms in self.scene.arms.items()
        )
        changed = frozenset(name for name in after if before[name] not in (None, after[name]))
        return Frame(self.heading(month), holdings, held_by(None), changed)


def _owners(state: object) -> dict[str, str | None]:
    assert isinstance(state, State)
    return {name: province.owner for name, province in state.field.provinces.items()}


class Chronicle(AbridgedChronicle):
    """Every move at court and in the field, newest first, under each month's headline."""

    def chapter(self, index: int) -> Chapter:
        told = map(self._paragraph, reversed(self.months[index].happenings))
        return super().chapter(index)._replace(paragraphs=list(filter(None, told)))

    def _paragraph(self, happening: Happening) -> Paragraph | None:
        event, scene = happening.event, self.scene
        if settles(event):
            return Paragraph(event.seat, None, [self.line(happening)])
        if is_of_court(event):
            if event.kind not in _AT_COURT and event.rule != "R4.1":
                return None
        elif any(event is each for each in _decreed(happening.among)):
            return None
        told = scene.words.tell(scene.options.named(event), self.reader)
        return Paragraph(event.seat, told, rule=event.rule) if told else None
