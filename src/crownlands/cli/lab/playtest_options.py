"""From the options of `crownlands playtest`, `tournament` and `tune` to the lab's plans."""

from collections.abc import Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from crownlands import catalog, files, setups
from crownlands.cli.scenarios import read_scenario
from crownlands.core.errors import InvalidRecord
from crownlands.core.records.record import Record, read_record
from crownlands.core.records.seating import seated
from crownlands.core.rulesets import changed, settled
from crownlands.core.shapes import Json, quote
from crownlands.lab.playtest import MAX_VARIANTS, Variant
from crownlands.lab.run.plan import SEATS, plan_for, read_maps, with_scenario_bots
from crownlands.lab.run.resuming import plans_from, with_same_length
from crownlands.lab.run.value_lists import read_value_list


class PlaytestOptions(NamedTuple):
    """The options that say which games to play."""

    game: str
    players: int | None
    map: str | None
    bots: str
    rules: str | None
    changes: Sequence[str]
    seed: int
    record: Path | None
    at: int | None
    scenario: str | None = None

    @property
    def bot_names(self) -> list[str]:
        return [name.strip() for name in self.bots.split(",") if name.strip()]

    def variants(self, varied: Sequence[str] = ()) -> tuple[Variant, ...]:
        """A labelled plan for each ruleset that `--vary` asks for. Raises InvalidRecord."""
        game = catalog.game(self.game)
        bots = self.bot_names
        if self.record is None and self.at is not None:
            raise InvalidRecord("--at needs --from RECORD.")
        if (record := self._start()) is None:
            rulesets, maps = self._rulesets(varied, None), read_maps(self.map)
            plans = [
                plan_for(
                    game.name, seats=self.players, bots=bots, rules=rules, maps=maps, seed=self.seed
                )
                for _, rules in rulesets
            ]
        else:
            if record.game != game.name:
                raise InvalidRecord(f"The record is of {quote(record.game)}, not {game.name}.")
            if self.map is not None or self.players not in (None, len(record.seats)):
                option = "--scenario" if self.scenario else "--from"
                raise InvalidRecord(f"With {option}, the record gives the map and the players.")
            rulesets = self._rulesets(varied, record.rules)
            labels, whole = zip(*rulesets, strict=True)
            plans = plans_from(record, self.at, whole, bots, self.seed, labels)
            told = record.scenario if self.scenario else None
            if told and told.bots and len(bots) <= len(told.people(record.seats)):
                plans = [with_scenario_bots(plan, told, bots).checked() for plan in plans]
        return tuple(Variant(label, plan) for (label, _), plan in zip(rulesets, plans, strict=True))

    def _start(self) -> Record | None:
        """The record from which the games go on, if any."""
        if self.scenario is None:
            return read_record(files.read(self.record, "record")) if self.record else None
        if self.record is not None:
            raise InvalidRecord("Give --scenario or --from, not both.")
        record = read_scenario(self.scenario)
        if self.rules is not None:
            raise InvalidRecord("A scenario has rules of its own. Change them with --set.")
        spare = (seat for seat in SEATS if seat not in record.seats)
        count = self.players or max(len(record.seats), len(self.bot_names))
        return seated(record, [*record.seats, *spare][:count])

    def _rulesets(self, varied: Sequence[str], recorded: Json | None) -> list[tuple[str, Json]]:
        axes = dict(read_value_list(text) for text in varied)
        if len({key.lower() for key in axes}) < len(varied):
            raise InvalidRecord("--vary names a key twice.")
        if (count := prod(map(len, axes.values()))) > MAX_VARIANTS:
            raise InvalidRecord(f"That makes {count} rulesets; the limit is {MAX_VARIANTS}.")
        if self.rules is not None and "rules" in map(str.lower, axes):
            raise InvalidRecord("Give --rules or --vary rules=A,B, not both.")
        game = catalog.game(self.game)
        sources = next((v for key, v in axes.items() if key.lower() == "rules"), None)
        names = [self.rules] if sources is None else [*sources]
        given = [recorded if name is None else files.fetch(name, "ruleset") for name in names]
        whole = given if recorded is None else with_same_length(game, recorded, given)
        bases = dict(zip(names, whole, strict=True))
        found = []
        for values in product(*axes.values()):
            source, changes, labels = self.rules, list(self.changes), []
            for key, value in zip(axes, values, strict=True):
                if key.lower() == "rules":
                    source = value
                else:
                    changes.append(f"{key}={value}")
                labels.append(value if key.lower() == "rules" else f"{key}={value}")
            rules = setups.ruleset(game, bases[source])
            for change in changes:
                rules = changed(rules, change)
            rules = settled(rules, catalog.default_rules(game))
            found.append(
                (", ".join(labels) or source or ("recorded" if recorded else "default"), rules)
            )
        return found
