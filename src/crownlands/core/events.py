"""What happened, under which rule, and who may know."""

from collections.abc import Sequence

import msgspec

from crownlands.core.shapes import Json


class Event(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """One thing that a move caused, with the rule behind it and the seat that it concerns.

    Tables store events, so `facts` holds plain JSON and a `kind` keeps its meaning for ever.
    """

    kind: str
    rule: str
    seat: str | None
    facts: Json
    only: Sequence[str] | None = None
    """The roles that may be shown it; None for everyone."""
    reveals: bool = False
    """Whether undoing it could lay a secret open, or would come too late to hide one."""

    def shown_to(self, role: str) -> bool:
        return self.only is None or role in self.only
