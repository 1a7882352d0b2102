"""The sides of a game: its teams, or else each seat alone. Wins and leads belong to sides."""

from collections.abc import Sequence

from crownlands.core.match import Match

Sides = list[list[int]]
"""For each side, the places of its seats in turn order, from 0."""


def sides_of(match: Match) -> Sides:
    teams = match.setup.game.teams(match.engine) or [[seat] for seat in match.seats]
    return [[match.seats.index(seat) for seat in team] for team in teams]


def by_side(values: Sequence[float], sides: Sides) -> list[float]:
    """Each side's total, from a value for each seat."""
    return [sum(values[seat] for seat in side) for side in sides]


def side_of(seat: int, sides: Sides) -> int:
    return next(number for number, side in enumerate(sides) if seat in side)


def lineup(bots: Sequence[str], sides: Sides, number: int) -> list[int]:
    """For each seat of game `number`, the index of its bot. The bots move up with each game.

    A bot plays a whole team, unless the seats were given more different bots than that allows.
    """
    count, seats = len(sides), range(len(bots))
    last_fills = all(bot == bots[count - 1] for bot in bots[count:])
    if last_fills or all(bots[seat] == bots[side_of(seat, sides)] for seat in seats):
        return [(side_of(seat, sides) - number) % count for seat in seats]
    return [(seat - number) % len(bots) for seat in seats]
