"""The seeds of a scenario's bots, which are the same wherever it is played."""

from crownlands.core.records.dice import new_secret
from crownlands.core.records.scenario import Scenario


def bot_seed(scenario: Scenario | None, seat: str) -> int:
    """The seed of the seat's bot: that which the scenario's `seed` stands for, or a random one."""
    return int.from_bytes(new_secret((scenario and scenario.seed) or None, f"bot {seat}")[:4])
