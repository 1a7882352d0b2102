"""The Chronicle as text, and the names of rulers, lands and Cities."""

from functools import partial

from crownlands.core.prose import apart, listed
from crownlands.core.records.annotations import EPILOGUE, OPENING, key_of
from crownlands.core.seats import GM
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.engine.state import State
from crownlands.games.nanoregent.history import carrying
from crownlands.games.nanoregent.history.lands import Lands, Names, Realm, ruler_key
from crownlands.games.nanoregent.history.months import Annals, Month
from crownlands.games.nanoregent.history.telling import Historian, Memory
from crownlands.games.nanoregent.presentation.words import Voice, amount
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal import presiding
from crownlands.terminal.game_ui import RoleContext, TableAction
from crownlands.terminal.io.menu import MenuItem
from crownlands.terminal.io.screen import emphasised

RENAME = "Rename"


class Chronicle:
    """Prints an episode's history, from its public events."""

    def __init__(self, ui: Dialogue, historian: Historian, voice: Voice) -> None:
        """`voice` is a spectator's."""
        self._ui, self._screen, self._historian, self._voice = ui, ui.screen, historian, voice
        self._written, annals = ui.context.annotations, _annals(ui.context)
        self._lands, self._names = annals.lands, Names(annals.lands, self._written)
        self._months, self._memories = annals.months(ui.state), [Memory()]
        for month in annals.past:
            self._memories.append(historian.remember(self._memories[-1], month))

    def show(self) -> None:
        """All of it: the opening, each month, and who holds what."""
        self._screen.heading("The Chronicle")
        self._screen.paragraphs(self._written.get(OPENING, ""), indent=2)
        for month, memory in zip(self._months, self._memories, strict=True):
            if month.happenings:
                self._month(month, memory)
        self._screen.heading("Rulers and lands" if self._ui.state.holdings else "Rulers")
        for seat, realm in self._lands.realms.items():
            country = self._voice.subject(seat), self._ui.context.hue(seat)
            ruler = f", under {apart(self._names.ruler(seat))}"
            self._screen.say(country, ruler, self._holdings(realm), indent=2)

    def show_epilogues(self) -> None:
        self._screen.heading("Epilogue")
        memory, last = self._memories[-1], self._months[-1]
        for seat, told in self._historian.epilogues(memory, last, self._names, self._voice).items():
            self._screen.say(*emphasised(told), indent=2)
            self._screen.paragraphs(self._written.get(key_of(EPILOGUE, seat), ""), indent=4)
        self._screen.paragraphs(self._written.get(EPILOGUE, ""), indent=2)

    def _month(self, month: Month, memory: Memory) -> None:
        screen, entries = self._screen, self._ui.state.chronicle
        chapter = self._historian.tell_month(memory, month, self._names, self._voice)
        if not chapter.passages:
            return
        screen.gap()
        headline = [(span.text, "bold") for span in chapter.headline]
        screen.say((f"Month {month.number}: " * bool(month.number), "dim"), *headline)
        for passage in chapter.passages:
            if passage.title:
                screen.say(*emphasised(passage.title), indent=2)
            screen.paragraphs(passage.text, indent=6)
            if passage.sentence:
                screen.say(*emphasised(passage.sentence), indent=2)
            for number in passage.entries:
                screen.paragraphs(entries[number].story or "", indent=6)

    def _holdings(self, realm: Realm) -> str:
        held = []
        for land in realm.lands:
            city = realm.city_in(land)
            built = f" (with the City of {apart(self._names.name(city))})" if city else ""
            held.append(apart(self._names.name(land)) + built)
        held += [f"{amount('territory', realm.far_lands)} beyond the sea"] * bool(realm.far_lands)
        return f": {listed(held)}." if held else "."


def rename(ui: Dialogue) -> TableAction:
    """Ask which ruler, land or City to rename: the seat's own, or for the game master anyone's."""
    lands = _annals(ui.context).lands
    names, seat = Names(lands, ui.context.annotations), ui.seat
    if seat == GM:
        seat = ui.prompter.choose("In which country?", [ui.country(each) for each in lands.realms])
    realm = lands.realms[seat]
    options = [MenuItem(ruler_key(seat), names.ruler(seat), "the ruler", ["ruler"])]
    for note, places in (("a land", realm.lands), ("a City", realm.cities)):
        options += [MenuItem(place.key, names.name(place), note) for place in places]
    key = ui.prompter.choose("Rename what?", options, obvious=True)
    return presiding.write_name(ui.context, key, next(o.label for o in options if o.value == key))


def _annals(context: RoleContext) -> Annals:
    def state_at(step: int) -> State:
        return court_of(context.engine_at(step))

    scenario, handed_on = context.setup.scenario, context.annotations.get(carrying.KEY)
    fresh = Lands(reserved=tuple(scenario.annotations.values())) if scenario else None
    annals = Annals.begin(state_at(0), carrying.read(handed_on) if handed_on else fresh)
    for step, entry in enumerate(context.steps[1:], 1):
        annals = annals.after(entry.move or {}, entry.events, partial(state_at, step))
    return annals
