"""Runs a round robin between bots, rates them, and writes the results to a folder."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from math import comb, lcm
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from crownlands import catalog
from crownlands.catalog import named_bots
from crownlands.core.errors import InvalidRecord
from crownlands.core.shapes import Json, quote
from crownlands.lab.analysis.ratings import Outcome, Ratings
from crownlands.lab.analysis.sides import Sides, side_of, sides_of
from crownlands.lab.analysis.stats import Estimate, wilson
from crownlands.lab.analysis.totals import estimate_json
from crownlands.lab.ladder import Pairing, PairingScore
from crownlands.lab.playtest import CANCELLED, GAMES, RECORDS, PlaytestJob, Variant
from crownlands.lab.report.games_csv import games_csv
from crownlands.lab.run.executor import GameExecutor, WorkerFailed, results_of
from crownlands.lab.run.playing import GameResult

MAX_BOTS = 32


class TournamentJob(msgspec.Struct, frozen=True):
    """All that a tournament is to play: a round robin under each variant, whose bots it ignores."""

    variants: tuple[Variant, ...]
    bots: tuple[str, ...]
    games: int
    """For each pairing, under each variant."""

    def checked(self) -> "TournamentJob":
        """This job, or InvalidRecord. It imports any bot that is named as `module:Class`."""
        PlaytestJob(self.variants, self.games).checked()
        plan = self.variants[0].plan
        if not 2 <= len(self.bots) <= MAX_BOTS:
            raise InvalidRecord(
                f"A tournament needs from 2 to {MAX_BOTS} bots, as in --bots random,easy,normal."
            )
        if len(plan.seats) < 2:
            raise InvalidRecord("A tournament needs at least 2 players in each game.")
        for name, count in Counter(self.bots).items():
            named_bots.check(catalog.game(plan.game), name)
            if count > 1:
                raise InvalidRecord(
                    f"The bot {quote(name)} is given twice. A playtest can play it against itself."
                )
        return self

    @property
    def total(self) -> int:
        """The number of games that it plays in all."""
        return self.games * len(self.variants) * comb(len(self.bots), 2)

    @property
    def rotation(self) -> int:
        """The games of a pairing after which each of its bots has had every side as often."""
        counts = (len(sides_of(variant.plan.begin())) for variant in self.variants)
        return lcm(*(2 * count if count % 2 else 2 for count in counts))


class _Lineup(NamedTuple):
    """One way to seat a pairing: its two bots take the sides alternately, `bot` first."""

    variant: Variant
    plan: bytes
    score: PairingScore
    sides: int

    @property
    def label(self) -> str:
        return " against ".join(self.score.pairing)

    @property
    def outcome(self) -> Outcome:
        """A game that was cut off is a draw between all its sides."""
        score, held = self.score, len(self.score.held)
        wins = score.wins + score.cut_off * held / self.sides
        return Outcome(*score.pairing, wins, score.games, held / (self.sides - held))


def _lineups(number: int, variant: Variant, sides: Sides, one: str, other: str) -> list[_Lineup]:
    """With an odd number of sides there are two, so that each bot has the extra side in turn."""
    plan, seats, found = variant.plan, len(variant.plan.seats), []
    for pairing in (Pairing(one, other), Pairing(other, one))[: 1 + len(sides) % 2]:
        # The intervals take games to be independent, so no two lineups share their dice.
        seed = Random(f"tournament {plan.seed} {number} {tuple(pairing)}").getrandbits(62)
        bots = tuple(pairing[side_of(seat, sides) % 2] for seat in range(seats))
        packed = msgspec.json.encode(replace(plan, bots=bots, seed=seed, pinned=False))
        score = PairingScore(pairing, held=range(0, len(sides), 2))
        found.append(_Lineup(variant, packed, score, len(sides)))
    return found


def run_tournament(
    job: TournamentJob,
    folder: Path,
    executor: GameExecutor,
    *,
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = lambda: False,
    each_game: Callable[[GameResult], None] = lambda game: None,
) -> Json:
    """Play a checked job, write GAMES and RECORDS/, and give the figures.

    The pairings take turns, so one that is cancelled, or whose executor fails, has about as many
    games of each. `stopped` in the figures then says why.
    """
    pairs = [*combinations(sorted(job.bots), 2)]
    variants = ((n, each, sides_of(each.plan.begin())) for n, each in enumerate(job.variants))
    pairings = [_lineups(*variant, *pair) for variant in variants for pair in pairs]
    lineups = {lineup.plan: lineup for pairing in pairings for lineup in pairing}
    tasks = (
        ((pairing[n % len(pairing)].plan,), n // len(pairing))
        for n in range(job.games)
        for pairing in pairings
    )
    records, several = _Records(folder / RECORDS), len(job.variants) > 1
    done, total, stopped = 0, job.total, None
    progress(done, total)
    with games_csv(folder / GAMES, [variant.plan for variant in job.variants]) as rows:
        try:
            for (game,) in results_of(tasks, total, executor, cancelled):
                lineup = lineups[game.plan]
                label = f"{lineup.variant.label}: " * several + lineup.label
                lineup.score.add(game)
                records.add(label, game)
                rows.add(label, lineup.variant.plan.seats, game)
                each_game(game)
                progress(done := done + 1, total)
        except WorkerFailed as failure:
            stopped = str(failure)
    first = job.variants[0].plan
    figures: Json = {
        "game": first.game,
        "players": len(first.seats),
        "bots": list(job.bots),
        "seed": first.seed,
        "asked": job.games,
        **_standings(job.bots, [*lineups.values()]),
        "records": records.saved,
        "stopped": stopped or (CANCELLED if done < total else None),
    }
    for variant in job.variants if several else ():
        own = [lineup for lineup in lineups.values() if lineup.variant is variant]
        part = {"label": variant.label, **_standings(job.bots, own)}
        figures.setdefault("variants", []).append(part)
    return figures


def _standings(bots: Sequence[str], lineups: Sequence[_Lineup]) -> Json:
    """The totals, ratings and cross-table of some lineups, with the strongest bot first."""
    scores, outcomes = [each.score for each in lineups], [each.outcome for each in lineups]
    ratings = Ratings(outcomes)
    ranked = ratings.ranked()
    crashes: Counter[str] = sum((score.crashes for score in scores), Counter())
    return {
        "games": sum(score.games + score.crashed for score in scores),
        "cut_off": sum(score.cut_off for score in scores),
        "crashed": sum(score.crashed for score in scores),
        "crashes": {bot: crashes[bot] for bot in bots},
        "ratings": {bot: _points(ratings.of(bot)) for bot in ranked},
        "gaps": {bot: _points(ratings.gap(bot, below)) for bot, below in pairwise(ranked)},
        "unrated": [bot for bot in bots if bot not in ranked],
        "scores": {bot: dict(_row(bot, ranked, outcomes)) for bot in ranked},
    }


def _row(
    bot: str, rivals: Sequence[str], outcomes: Sequence[Outcome]
) -> Iterator[tuple[str, Json]]:
    """The bot's share of the wins against each rival with which it has played."""
    wins, games = dict.fromkeys(rivals, 0.0), Counter[str]()
    for each in outcomes:
        if each.games and bot in (each.bot, each.rival):
            rival = each.rival if bot == each.bot else each.bot
            wins[rival] += each.wins if bot == each.bot else each.games - each.wins
            games[rival] += each.games
    for rival in filter(games.get, rivals):
        yield rival, estimate_json(wilson(wins[rival], games[rival])) | {"games": games[rival]}


def _points(estimate: Estimate) -> Json:
    return {end: round(points, 1) + 0.0 for end, points in estimate._asdict().items()}


class _Records:
    """Saves each bot's first win over each rival, its first crash, and the first game cut off."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._seen: set[str] = set()
        self.saved: list[Json] = []

    def add(self, pairing: str, game: GameResult) -> None:
        shows = self._shows(game)
        if shows in self._seen:
            return
        self._seen.add(shows)
        name = f"{len(self._seen)}-{re.sub('[^a-z0-9]+', '-', shows.lower())[:80]}.json"
        (self._folder / name).write_bytes(msgspec.json.encode(game.record))
        entry = {"file": name, "kind": game.status, "pairing": pairing, "game": game.number + 1}
        self.saved.append(entry | {"shows": shows, "error": game.error})

    @staticmethod
    def _shows(game: GameResult) -> str:
        if game.status != "finished":
            return f"{game.culprit or ''} {game.status}".strip()
        winners = {bot for bot, win in zip(game.entrants, game.wins, strict=True) if win}
        losers = set(game.entrants) - winners
        return f"{winners.pop()} beats {losers.pop()}" if winners and losers else "draw"
