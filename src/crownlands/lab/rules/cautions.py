"""Finds what to warn a designer of: values that are never read, dead rules and endless loops."""

from collections.abc import Iterator, Sequence

from crownlands.catalog import default_rules, free_loops, glossary
from crownlands.core.game import Game
from crownlands.core.glossary import ICON, Path
from crownlands.core.icon_files import has_icon
from crownlands.core.maps.board import Board
from crownlands.core.prose import title
from crownlands.core.rulesets import differences
from crownlands.core.shapes import Json, quote
from crownlands.lab.rules.paths import look_up
from crownlands.lab.rules.validation import in_force


def is_unused(game: Game, path: str) -> bool:
    """Whether the game ignores the value at a dotted path, given in any letter case."""
    spelt = "".join(path.casefold().split()) + "."
    return any(spelt.startswith(f"{idle}.") for idle in glossary(game).idle)


def length_path(game: Game) -> str:
    """The dotted path of the value that limits a game's length, or nothing."""
    return next((path for path in _length_paths(game) if not is_unused(game, path)), "")


def no_effect(game: Game, path: str) -> str:
    """The sentence that tells a designer that the game ignores a value."""
    instead = length_path(game) if path.casefold() in _length_paths(game) else ""
    advice = f" Its length is set by {instead}." if instead else ""
    return f"{path} has no effect in {game.title}.{advice}"


def unused_changes(game: Game, base: Json, rules: Json) -> list[str]:
    """A sentence for each ignored value in which two whole rulesets differ."""
    return [no_effect(game, path) for path in differences(base, rules) if is_unused(game, path)]


def dead_rules(
    game: Game, rules: Json, boards: Sequence[Board | None] = ()
) -> list[tuple[Path, str]]:
    """The entries of a valid whole ruleset that can count on none of these maps, and why.

    With no map, they are those that can count on no map at all. Icons that do not exist follow.
    """
    first, *rest = (dict(glossary(game).dead(rules, board)) for board in boards or [None])
    dead = [(path, why) for path, why in first.items() if all(path in each for each in rest)]
    return [*dead, *_missing_icons(game, rules)]


def cautions(game: Game, rules: Json, boards: Sequence[Board | None] = ()) -> list[str]:
    """A whole ruleset's loops, dead rules and changes that do nothing. Raises InvalidRecord."""
    valid = in_force(game, rules)
    found = [text for _, text in (*free_loops(game, valid), *dead_rules(game, valid, boards))]
    return found + unused_changes(game, default_rules(game), rules)


def _missing_icons(game: Game, rules: Json, root: Path = ()) -> Iterator[tuple[Path, str]]:
    for base in game.bases:
        yield from _missing_icons(base, rules[base.name], (*root, base.name))
    for table in (chapter.kinds for chapter in glossary(game).chapters if chapter.icons):
        for name, entry in rules.get(table, {}).items():
            if (icon := look_up(entry, (ICON,))) and not has_icon(icon):
                why = f"There is no icon {quote(icon)}, so {title(name)} gets another."
                yield (*root, table, name, ICON), why


def _length_paths(game: Game) -> list[str]:
    inherited = (f"{base.name}.{path}" for base in game.bases for path in _length_paths(base))
    return [*filter(None, [glossary(game).length]), *inherited]
