"""What the rule editor and the map editor share: a draft for each browser tab, and saving.

A tab's requests name its draft, give a digest of the version that it shows, and carry that version
as `shown`. If another tab has changed or dropped the draft, this one goes on from what it shows,
in a draft of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from crownlands.core.errors import InvalidRecord
from crownlands.core.prose import quoted
from crownlands.core.shapes import Json
from crownlands.core.text.look_alikes import look_of
from crownlands.storage.designs import DesignDraft, Designs
from crownlands.workshop.confirmation import Confirmations, digest

UNSAVED = "Work in progress"


class NoSuchDesign(LookupError):
    """The ruleset or map that was asked for does not exist."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"There is no such {kind}. It may have been deleted.")


class StaleDraft(Exception):
    """Another tab changed a draft, and this tab did not send its own copy to go on from."""

    def __str__(self) -> str:
        return "Another tab has changed this work. Reload the page."


class TabState(NamedTuple):
    """What a browser tab says of itself with each request."""

    draft: str | None = None
    """Its draft's id. A new tab has none, and gets the browser's latest."""
    seen: str | None = None
    """The digest of what it shows."""
    confirmed: Confirmations = Confirmations()


class Editor(ABC):
    """Changes one tab's draft, and saves or deletes designs. It lasts for one request."""

    noun: str
    """What the designer calls a saved design."""

    def __init__(self, designs: Designs, tab: TabState) -> None:
        self.designs, self.drafts, self._confirmed = designs, designs.drafts(), tab.confirmed
        named, seen = [each for each in self.drafts if each.id == tab.draft], tab.seen
        self._stored = next(iter(named if seen else named or self.drafts), None)
        self.draft = self._stored or DesignDraft("", self.starting())
        self._seen = seen or digest(self.draft.body)
        self._stale = self._seen != digest(self.draft.body)

    @abstractmethod
    def starting(self) -> Json:
        """What a browser with no draft is shown."""

    @abstractmethod
    def built_in(self) -> dict[str, Json]:
        """The designs that every browser has, by the names under which they are offered."""

    @abstractmethod
    def read(self, shown: str) -> Json:
        """A design as a page sends it. Raises InvalidRecord."""

    def show(self, shown: str | None) -> Json:
        """Take what the page has on screen as this tab's draft. Raises StaleDraft."""
        if self._stale:
            if shown is None:
                raise StaleDraft
            self.draft = DesignDraft(self.draft.id, self.read(shown))
        return self.draft.body

    def keep(self, body: Json) -> None:
        """Store the next version of what is on screen."""
        self._put(body, self.draft.id)

    def replace(self, body: Json, yes: str, *, ask: bool = True) -> None:
        """Put something else on screen. It asks first if that would drop work."""
        own = None if self._stale else self._stored
        others = (digest(each.body) for each in self.drafts if each != own)
        if ask and self._seen not in {digest(body), *self._safe, *others}:
            text = "Your work in progress is not saved, and will be replaced."
            self._confirmed.require(text, yes, self._seen)
        self._put(body, None)

    def save(self, name: str, body: Json, reserved: Collection[str] = ()) -> None:
        """Save a design by name. Raises InvalidRecord, or asks before it replaces another."""

        def replacing(before: Json | None) -> Json:
            if before is None:
                self._check_free(name, reserved)
            elif before != body:
                text = f"You already have a {self.noun} called {quoted(name)}. It will be replaced."
                self._confirmed.require(text, "Replace it", before)
            return body

        self.designs.change(name, replacing)
        self._after_saving(body)

    def delete(self, name: str) -> None:
        """Delete a saved design, after asking. What is on screen stays, to be saved again."""

        def deleting(before: Json | None) -> None:
            if before is not None:
                text = f"The {self.noun} {quoted(name)} will be gone for good."
                self._confirmed.require(text, "Delete it", before)

        self.designs.change(name, deleting)
        self._after_saving(self.draft.body)

    def discard(self, id: str) -> None:
        """Drop another tab's draft, after asking."""
        for draft in self.others():
            if draft.id == id:
                text = "That work in progress was never saved, and will be gone for good."
                self._confirmed.require(text, "Delete it", draft.body)
                self.designs.discard(draft)
                self.drafts.remove(draft)

    def others(self) -> list[DesignDraft]:
        """The unsaved work that is not on this screen."""
        found = [each for each in self.drafts if each.body != self.draft.body]
        return [each for each in found if digest(each.body) not in self._safe]

    def address(self) -> dict[str, str]:
        """The query of the page's next request."""
        return {"draft": self.draft.id, "seen": digest(self.draft.body)}

    @cached_property
    def _safe(self) -> set[str]:
        """The digests of what can be opened again."""
        return set(map(digest, [*self.designs.saved().values(), *self.built_in().values()]))

    def _after_saving(self, body: Json) -> None:
        vars(self).pop("_safe", None)
        self.keep(body)

    def _put(self, body: Json, id: str | None) -> None:
        own = [self._stored] if self._stored and not self._stale else []
        rest = [each for each in self.drafts if each not in own]
        # A repeat of a request whose answer was lost finds its own result among the drafts.
        twins = [each for each in rest if each.body == body]
        spent = [each for each in rest if not own and digest(each.body) in self._safe]
        id = id if own else next((each.id for each in twins), None)
        self.draft = self.designs.put_draft(body, id, [*own, *twins, *spent])
        self.drafts = [self.draft, *(each for each in rest if each not in [*twins, *spent])]

    def _check_free(self, name: str, reserved: Collection[str]) -> None:
        for taken in (*self.built_in(), UNSAVED, *reserved):
            if look_of(taken) == look_of(name):
                raise InvalidRecord(
                    f"{quoted(taken)} is a name that Crownlands uses. "
                    f"Give your {self.noun} another, so that you can tell them apart."
                )
        for taken in self.designs.names():
            if look_of(taken) == look_of(name):
                raise InvalidRecord(
                    f"You already have a {self.noun} called {quoted(taken)}. "
                    "Spell the name so to replace it, or choose another."
                )


def told_apart(name: str, built_in: Collection[str]) -> str:
    """A saved design's name in a list. One in an old database may have a built-in one's."""
    return f"{name} (yours)" if look_of(name) in map(look_of, built_in) else name
