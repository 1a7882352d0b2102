"""What a decree would do on the map, for pages and terminals alike."""

from typing import cast

from crownlands.core.events import Event
from crownlands.core.prose import apart, counted, title
from crownlands.games.colonise.presentation import words
from crownlands.games.nanoregent.presentation import forecast as court
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.games.regency.engine import month
from crownlands.games.regency.engine.decrees import KINDS
from crownlands.games.regency.engine.state import State


class Forecast(court.Forecast):
    """A forecast of any edict at Regency's court, where it may be a decree."""

    before: State

    def effect(self, voice: Voice) -> str:
        if self.edict.outcome not in KINDS:
            return super().effect(voice)
        after = cast(State, self.ending("success").after)
        gifts = after.copy()
        month.console(gifts, after.field.events)
        return ". ".join(self._told(event, voice) for event in (*after.field.events, *gifts.events))

    def _told(self, event: Event, voice: Voice) -> str:
        facts, who = event.facts, voice.subject(str(event.seat))
        province = apart(facts.get("province", ""))
        units = words.party(facts.get("units", {}))
        match event.kind:
            case "levied":
                return f"{who} would gain {units} there, resting until next month"
            case "ambushed":
                return f"The army would lose {units}"
            case "abandoned":
                return "Its siege would end" + f", and cost it {units} too" * bool(facts["units"])
            case "bribed":
                return f"It would keep {units} idle this month"
            case "windfall":
                return f"{who} would collect {words.goods(facts['goods'])}"
            case "upgraded":
                return f"The {title(facts['building'])} would rise to level {facts['level']}"
            case "sapped":
                needed = counted(facts["needed"], "turn")
                return f"The siege would stand at {facts['turns']} of {needed}"
            case "annexed":
                return f"{who} would spend {words.goods(facts['price'])}, and gain {province}"
            case "captured":
                told = f"{who} would take {province} from {voice.who(facts['rival'])}"
                if rising := self.before.field.provinces[facts["province"]].construction:
                    told += f". Its unfinished {title(rising.building)} would be lost"
                return told
            case "consoled":
                return f"{who} would gain a free Aspect"
        raise AssertionError(f"No decree is known to cause the event {event.kind!r}.")
