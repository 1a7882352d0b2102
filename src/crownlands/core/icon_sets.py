"""Gives each named thing of a ruleset an icon: its designer's choice, or one that suits it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

from crownlands.core.prose import plural, title


@dataclass(frozen=True)
class IconSet:
    """The icons for one kind of thing, such as a game's units."""

    suits: Mapping[str, str]
    """Each icon that is offered, and the words in a name that suggest it, with spaces between."""
    spares: Sequence[str]
    """Handed out in turn to names that suggest none."""

    @property
    def all(self) -> list[str]:
        return list(dict.fromkeys([*self.suits, *self.spares]))

    @cached_property
    def titles(self) -> dict[str, str]:
        """What each is called where it is offered."""
        return {name: title(name.replace("-", " ")) for name in self.all}

    def assign(self, chosen: Mapping[str, str], exists: Callable[[str], bool]) -> dict[str, str]:
        """An icon for each name. `chosen` holds the designer's choice for it, or nothing."""
        found = {
            name: icon if icon and exists(icon) else self._suggested(name, exists)
            for name, icon in chosen.items()
        }
        spare = cycle([icon for icon in self.spares if icon not in found.values()] or self.spares)
        return {name: icon or next(spare) for name, icon in found.items()}

    def _suggested(self, name: str, exists: Callable[[str], bool]) -> str:
        # The last word says most: a War Elephant is an elephant.
        for word in reversed(name.casefold().replace("_", " ").replace("-", " ").split()):
            for icon, hints in self.suits.items():
                if any(word in (hint, plural(hint)) for hint in hints.split()):
                    return icon
        return name if exists(name) else ""
