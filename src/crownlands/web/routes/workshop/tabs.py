"""Keeping the work of a browser's tabs apart, in the ruleset editor and the map editor alike.

A page's requests name its draft (`?draft=ID`) and what it shows of it (`&seen=DIGEST`), and carry
what it shows as `shown`. If another tab has changed or dropped that draft, this one goes on from
what it shows, in a draft of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property

from fastapi import HTTPException, Request

from crownlands.core.errors import InvalidRecord
from crownlands.core.game import Game
from crownlands.core.prose import quoted
from crownlands.core.shapes import Json
from crownlands.core.text.look_alikes import look_of
from crownlands.storage.designs import DesignDraft, Designs
from crownlands.web.routes.workshop import consent
from crownlands.web.routes.workshop.consent import digest

UNSAVED = "Work in progress"


class Tab(ABC):
    """One request of an editor's page. With no draft named, it has the browser's latest."""

    noun: str
    """What the person calls a saved design."""

    def __init__(self, request: Request, game: Game, designs: Designs) -> None:
        self.request, self.game, self.designs = request, game, designs
        self.drafts = designs.drafts()
        named = [each for each in self.drafts if each.id == request.query_params.get("draft")]
        seen = request.query_params.get("seen")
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
        """What the page has on screen, which becomes this tab's draft."""
        if self._stale:
            if shown is None:
                raise HTTPException(409, "Another tab has changed this work. Reload the page.")
            self.draft = DesignDraft(self.draft.id, self.read(shown))
        return self.draft.body

    def keep(self, body: Json) -> None:
        """Store the next version of what is on screen."""
        self._put(body, self.draft.id)

    def replace(self, body: Json, yes: str, *, ask: bool = True) -> None:
        """Put something else on screen. Raises Question if that would drop work."""
        own = None if self._stale else self._stored
        others = (digest(each.body) for each in self.drafts if each != own)
        if ask and self._seen not in {digest(body), *self._safe, *others}:
            text = "Your work in progress is not saved, and will be replaced."
            consent.require(self.request, text, yes, self._seen)
        self._put(body, None)

    def save(self, name: str, body: Json, reserved: Collection[str] = ()) -> None:
        """Raises Question if it would replace another, and InvalidRecord."""

        def replacing(before: Json | None) -> Json:
            if before is None:
                self._check_free(name, reserved)
            elif before != body:
                text = f"You already have a {self.noun} called {quoted(name)}. It will be replaced."
                consent.require(self.request, text, "Replace it", before)
            return body

        self.designs.change(name, replacing)
        self._after_saving(body)

    def delete(self, name: str) -> None:
        """Raises Question. What is on screen stays, so that it can be saved again."""

        def deleting(before: Json | None) -> None:
            if before is not None:
                text = f"The {self.noun} {quoted(name)} will be gone for good."
                consent.require(self.request, text, "Delete it", before)

        self.designs.change(name, deleting)
        self._after_saving(self.draft.body)

    def discard(self, id: str) -> None:
        """Drop another tab's draft. Raises Question."""
        for draft in self.others():
            if draft.id == id:
                text = "That work in progress was never saved, and will be gone for good."
                consent.require(self.request, text, "Delete it", draft.body)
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
