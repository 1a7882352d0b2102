"""All that is fixed for an environment: its setup, its layout and when it cuts a game off."""

from numbers import Integral
from typing import cast

from crownlands import catalog, files, setups
from crownlands.core.errors import InvalidRecord
from crownlands.core.match import Match
from crownlands.core.records.dice import DiceSource, new_secret
from crownlands.core.rulesets import merge
from crownlands.core.shapes import quote
from crownlands.core.text import distinct_names
from crownlands.envs.layout import Layout, agents
from crownlands.envs.shared_secrets import SharedSecrets
from crownlands.files import Source

STEPS_PER_SEAT = 5000


class EnvSpec:
    """An environment's checked options, and what follows from them. Its episodes share it."""

    def __init__(
        self,
        name: str,
        players: int,
        rules: Source | None,
        map: Source | None,
        max_steps: int | None,
        cut_off_reward: bool,
    ) -> None:
        game = catalog.game(name)
        self.seats = agents(whole(players, "players", 100))
        if max_steps is None:
            max_steps = STEPS_PER_SEAT * players
        self.max_steps = whole(max_steps, "max_steps", 10**9)
        if not isinstance(cut_off_reward, bool):
            raise InvalidRecord(f"cut_off_reward is True or False, not {quote(cut_off_reward)}.")
        self.cut_off_reward = cut_off_reward
        metrics = catalog.metrics(game)
        complete = setups.ruleset(game, files.fetch(rules, "ruleset"))
        complete = merge(complete, metrics.bounded(complete))
        self.setup = setups.arrange(name, self.seats, complete, files.fetch(map, "map"))
        distinct_names.check_setup(self.setup)
        self.period, self.standing = metrics.period, metrics.standing
        self.last_period = metrics.cut_off(game.start(self.setup))
        self.layout = Layout(self.setup)
        self._shares_secrets = isinstance(self.layout.encoding, SharedSecrets)

    @property
    def shared_secrets(self) -> SharedSecrets | None:
        return cast("SharedSecrets", self.layout.encoding) if self._shares_secrets else None

    def begin(self, seed: int | None) -> Match:
        return setups.begin(self.setup, DiceSource(new_secret(seed)))


def whole(number: object, what: str, most: int) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not 0 < int(number) <= most:
        raise InvalidRecord(f"{what} must be a whole number from 1 to {most}, not {quote(number)}.")
    return int(number)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise InvalidRecord(f"The only render_mode is 'ansi', not {quote(mode)}.")
    return mode
