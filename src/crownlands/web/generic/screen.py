"""The generic table at one moment: who is asked for what, ready for `regions.html`."""

from functools import cached_property
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from crownlands import catalog
from crownlands.atlas.draw.svg import MapSvg
from crownlands.core.ask import Pick
from crownlands.core.match import refusal
from crownlands.core.prose import Sentence, listed
from crownlands.core.seats import DICE, GM
from crownlands.core.shapes import Json
from crownlands.tables.options import going_with
from crownlands.web.generic.form import MoveForm, as_entered
from crownlands.web.generic.outline import Outliner
from crownlands.web.generic.overview import Overview
from crownlands.web.views.maps import map_svg_of
from crownlands.web.views.table.scene import Scene

NEWS = 2
"""Sentences of the log that are repeated above the move."""


class Prompt(NamedTuple):
    """A form for one role's move, and what its button does."""

    role: str
    draft: str
    """The form's key among the browser's drafts. It changes with the question."""
    form: MoveForm
    problem: str
    """Why the button cannot be pressed yet."""
    label: str
    ends: bool = False
    """Whether the move gives the game up, and so asks first."""
    select: str = ""
    """The page's selection after the move."""


class Screen:
    """What one visitor's page shows.

    The page cannot know which moves are secret. So at a shared screen it treats all as secret,
    and shows a role's view and its form only behind the curtain.
    """

    as_entered = staticmethod(as_entered)

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        board, options = scene.setup.board, scene.options
        seats = {seat: scene.name(seat) for seat in scene.setup.seats}
        self.outliner = Outliner(seats, board.neighbours if board else (), scene.choice)
        self.overview = Overview(scene, self.outliner)
        terrains = catalog.terrains(scene.setup.game, scene.setup.rules)
        self.map_svg: MapSvg | None = (
            map_svg_of(board, terrains) if board and board.geometry else None
        )
        self.awaited = [] if scene.replay else scene.match.awaiting
        here = [] if scene.replay or scene.match.over else scene.access.roles
        looking = [role for role in here if role in going_with(scene.viewer, options)]
        self.own = [role for role in looking if role != DICE]
        """The roles for which the page may show a form."""
        hidden = (GM if role in options.gm_runs else role for role in here if role != DICE)
        self.behind_curtain = [] if self.own else list(dict.fromkeys(hidden))
        """Those at a shared screen who may lift the curtain."""
        self.rolls = self.is_asked(DICE) and DICE in (looking if scene.lifted else here)
        """Whether the visitor is the Watcher, and a roll is due."""

    def is_asked(self, role: str) -> bool:
        """Whether the game waits for a role, and the table will not answer for it."""
        due = role in self.awaited and role in self.scene.questions
        return due and (role == DICE or not self.scene.assisted(role))

    @property
    def due(self) -> list[str]:
        """Those behind the curtain who are asked for a move, in any of their roles."""
        asked = {role for role in self.awaited if role != DICE and self.is_asked(role)}
        options = self.scene.options
        return [role for role in self.behind_curtain if asked & {*going_with(role, options)}]

    @property
    def may_release_dice(self) -> bool:
        """Whether automatic dice are being held for objections, and the visitor may roll them."""
        scene = self.scene
        held = scene.live and self.awaited == [DICE] and scene.options.dice == "auto"
        return held and bool(scene.access.roles or scene.access.host)

    def names(self, roles: list[str]) -> str:
        return listed(map(self.scene.options.title_of, roles))

    @property
    def news(self) -> list[Sentence]:
        sentences = (line.sentence for line in self.scene.log.since() if line.sentence)
        return list(islice(sentences, NEWS))[::-1]

    def select(self, changes: dict[str, object]) -> str:
        """The present selection with changes. A curtain that has fallen stays down."""
        dropped = ("hints",) if self.scene.lifted else ("hints", "seat", "asked")
        kept = {key: value for key, value in self.scene.choice.items() if key not in dropped}
        return urlencode(kept | changes)

    @cached_property
    def prompt(self) -> Prompt | None:
        """The form for the Watcher's dice, or else for the role that the visitor moves as."""
        scene = self.scene
        if self.rolls:
            dice = [f"die.{n}" for n in range(scene.match.engine.throw().dice)]
            draft = self._draft_key(DICE)
            form = MoveForm(lambda pick: self._roll(dice, pick), scene.drafts.get(draft, {}), dice)
            return Prompt(DICE, draft, form, form.problem, "Enter the roll")
        chosen = [role for role in self.own if role == scene.choice.get("as")]
        role = next(iter([*chosen, *filter(self.is_asked, self.own), *self.own]), None)
        if role is None or role not in scene.questions or scene.assisted(role):
            return None
        draft = self._draft_key(role)
        form = MoveForm(scene.match.seen_by(role).compose, scene.drafts.get(draft, {}), ["do"])
        if not form.fields:
            return None
        problem = form.problem if form.move is None else refusal(scene.match, form.move)
        prompt = Prompt(role, draft, form, problem or "", self._label(form))
        if form.move is None or problem:
            return prompt
        ends = form.move["do"] in scene.setup.game.endings
        return prompt._replace(ends=ends, select=self._after(form.move))

    def _roll(self, dice: list[str], pick: Pick) -> Json:
        faces = self.scene.match.engine.throw().faces
        return {"by": DICE, "do": "roll", "faces": [pick(die, faces) for die in dice]}

    def _draft_key(self, role: str) -> str:
        return f"move {role} {self.scene.questions[role]}"

    def _label(self, form: MoveForm) -> str:
        """The verb, and its count if that is all there is to say: "Bid 3"."""
        verb, *rest = form.fields.values()
        if verb.position is None:
            return "Make the move"
        counts = len(rest) == 1 and rest[0].position is not None and type(rest[0].value) is int
        return self.outliner.label(verb.value) + (f" {rest[0].value:,}" if counts else "")

    def _after(self, move: Json) -> str:
        """The curtain falls with the move, unless whoever lifted it must move again."""
        after = self.scene.match.copy()
        after.play(move)
        goes_on = any(role in after.awaiting for role in self.own)
        return self.select({"as": ""}) if goes_on or not self.scene.lifted else ""
