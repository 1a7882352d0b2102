"""Who is looking at a table's page: whom they play, and whether the curtain is lifted for them."""

from urllib.parse import urlencode

from crownlands.core.seats import DICE, GM
from crownlands.games.nanoregent.engine.state import State
from crownlands.web.views.table.scene import Scene

_ASIDES = {"founded", "sealed", "resealed", "renewed", "shifted", "claimed", "narrated", "voted"}


class Visitor:
    """The roles that one browser plays, and the queries that change what it is shown.

    Players who share a screen hide their cards behind a curtain, which one of them lifts at a time.
    """

    def __init__(self, scene: Scene, state: State) -> None:
        self._scene = scene
        self.month_key = f"back{state.month}"
        """The query's key for the Chronicle's chosen month. So a new month drops the choice."""
        gone = set(scene.setup.seats) - set(state.seats)
        self.people = [seat for seat in scene.people if seat not in gone]
        self.lifted = scene.lifted
        self.at_screen = [role for role in scene.access.roles if not (scene.replay or role in gone)]
        self.roles = [role for role in self.at_screen if not self.lifted or self._is_looking(role)]
        """Whom the page may call on. A lifted curtain shows secrets, so it calls on nobody else."""
        self.reader = scene.viewer if scene.viewer == GM else scene.reader
        self.is_gm = scene.viewer == GM and GM in self.roles
        self.live = not scene.replay and all(
            entry.events and all(event.kind in _ASIDES for event in entry.events)
            for entry in scene.steps[scene.step + 1 :]
        )
        """Whether the page has caught up, but for small moves that should not close a form."""
        self.waited = [role for role in scene.match.awaiting if role not in scene.ready]
        """Everyone who has yet to act, at this screen or elsewhere."""
        self.sealed = {*state.edicts, *scene.ready}
        acting = [role for role in self.waited if self.live and role in self.roles]
        asked = [] if scene.held and state.phase == "resolve" else acting
        self.awaited = [role for role in asked if role != DICE and not scene.assisted(role)]
        self.rolls = DICE in acting
        own = scene.options.gm_runs if self.is_gm else [scene.viewer]
        self.own = [seat for seat in own if seat in self.people]
        """The seats whose sealed cards this page may show and write."""

    def _is_looking(self, role: str) -> bool:
        """Whether a role is played by whoever has lifted the curtain."""
        player = self._scene.options.watcher if role == DICE else role
        return player is not None and self._scene.viewer == self.played_by(player)

    def played_by(self, role: str) -> str:
        """The game master, for a seat that they run; or else the role itself."""
        return GM if role in self._scene.options.gm_runs else role

    def select(self, **changes: object) -> str:
        """The query for the present selection, with changes. None removes a key."""
        scene = self._scene
        keys = ("read", "heard", "tell", "sheet", self.month_key)
        kept = {key: scene.choice.get(key) for key in keys}
        if self.lifted:
            kept |= {"seat": scene.viewer, "asked": scene.asked(scene.viewer)}
        return urlencode({k: v for k, v in {**kept, **changes}.items() if v is not None})

    def lift(self, seat: str) -> str:
        """The query that lifts the curtain for whoever plays the seat."""
        role = self.played_by(seat)
        chosen = seat if seat != role else None
        return self.select(seat=role, asked=self._scene.asked(role), sheet=chosen)

    @property
    def lowered(self) -> str:
        """The query that lets the curtain fall."""
        return self.select(seat=None, asked=None, sheet=None)

    def after_sealing(self, seat: str) -> str:
        """The query to follow a seal. A game master's curtain stays up until their last one."""
        unsealed = any(other in self.own and other != seat for other in self.awaited)
        return self.select(sheet=None) if self.is_gm and unsealed else self.lowered

    @property
    def keeps_others_waiting(self) -> bool:
        """Whether someone else at this screen has to act, once the curtain has fallen."""
        others = set(self.at_screen) - set(self.roles)
        return self.live and not others.isdisjoint(self.waited)
