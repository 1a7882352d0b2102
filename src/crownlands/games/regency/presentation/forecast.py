"""Each game's forecasts with what Regency adds: a decree's effect, and a defeat's free Aspect."""

from collections.abc import Iterator, Mapping
from typing import cast

from crownlands.core.events import Event
from crownlands.core.prose import apart, counted, title
from crownlands.games.colonise.engine import foresight, formulas
from crownlands.games.colonise.engine.state import Counts, Province
from crownlands.games.colonise.engine.ways import Via
from crownlands.games.colonise.presentation import upkeep, words
from crownlands.games.colonise.presentation.forecast import Forecaster
from crownlands.games.colonise.presentation.outlook import SiegeEnd
from crownlands.games.colonise.presentation.previews import MarchPreview
from crownlands.games.colonise.presentation.victories import means
from crownlands.games.nanoregent.presentation import forecast as court
from crownlands.games.nanoregent.presentation.words import Voice
from crownlands.games.regency.engine import month
from crownlands.games.regency.engine.state import State


class Forecast(court.Forecast):
    """A forecast of any edict at Regency's court, where it may be a decree."""

    before: State

    def effect(self, voice: Voice) -> str:
        if self.edict.outcome not in self.before.regency.in_force:
            return super().effect(voice)
        after = cast(State, self.settlement("success").after)
        gifts = after.copy()
        month.give_free_aspects(gifts, after.field.events)
        told = [self._told(event, voice) for event in (*after.field.events, *gifts.events)]
        return ". ".join([*told, *self._next_turns(after, voice)])

    def _next_turns(self, after: State, voice: Voice) -> Iterator[str]:
        """What the decree changes in this month's tests of victory, and in who deserts."""
        was, will = month.field_to_foresee(self.before), month.field_to_foresee(after)
        for seat in after.seats:
            who = voice.subject(seat)
            old, new = foresight.countdowns(was, seat), foresight.countdowns(will, seat)
            for name in old | new:
                if name not in new:
                    yield f"{who} would be kept from winning by {means(was, name)}"
                elif name not in old:
                    when = f"in {new[name]} turns" if new[name] > 1 else "this month"
                    yield f"{who} would be set to win by {means(will, name)} {when}"
            hungry, starving = upkeep.coming(was, seat), upkeep.coming(will, seat)
            if starving.deserters and not hungry.deserters:
                short = words.goods(starving.short)
                yield f"{who} would be {short} short of upkeep, so troops would desert"

    def _told(self, event: Event, voice: Voice) -> str:
        facts, who = event.facts, voice.subject(str(event.seat))
        province = apart(facts.get("province", ""))
        units = words.party(facts.get("units", {}))
        match event.kind:
            case "levied":
                due = formulas.group_upkeep(self.before.field, facts["units"])
                keep = f", with upkeep of {words.goods(due)}" * bool(due)
                return f"{who} would gain {units} there, resting until next month{keep}"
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


class FieldForecaster(Forecaster):
    """Colonise's forecaster, which counts in months and tells of free Aspects (R4.1)."""

    period = "month"

    def march(
        self, origin: Province, target: Province, party: Counts, via: Via = ()
    ) -> MarchPreview:
        preview = super().march(origin, target, party, via)
        losers = filter(None, map(month.loser, preview.events))
        preview.notes += [self._consolation(loser, self.state.turn) for loser in losers]
        return preview

    def capture(self, end: SiegeEnd, place: Province, reader: str, *, begins: bool) -> str:
        told = super().capture(end, place, reader, begins=begins)
        if end.how == "captured" and place.owner and place.owner not in end.then.defeated:
            return f"{told} {self._consolation(place.owner, reader)}"
        return told

    def _consolation(self, loser: str, reader: str) -> str:
        return f"The defeat gives {'you' if loser == reader else self.name(loser)} a free Aspect."


def field_forecaster(state: State, names: Mapping[str, str]) -> FieldForecaster:
    """The forecaster for the map, whether or not the court is sitting."""
    return FieldForecaster(month.field_to_foresee(state), names)
