"""Play and design tabletop realm games. Whatever is not in `__all__` is internal."""

from typing import TYPE_CHECKING

__all__ = ["IllegalMove", "InvalidRecord", "Match", "bot", "load", "new_match"]

if TYPE_CHECKING:
    from crownlands._public import IllegalMove, InvalidRecord, Match, bot, load, new_match
else:
    # They are imported when first used, so that `crownlands --help` answers at once.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from crownlands import _public

        globals()[name] = found = getattr(_public, name)
        return found

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
