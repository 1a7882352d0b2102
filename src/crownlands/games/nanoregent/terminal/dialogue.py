"""What every question that the terminal asks of one role has to hand."""

from collections.abc import Iterable

from crownlands.core.seats import GM
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import contesting, pools
from crownlands.games.nanoregent.engine.odds import odds
from crownlands.games.nanoregent.engine.state import Points
from crownlands.games.nanoregent.presentation.reference import Reference
from crownlands.games.nanoregent.presentation.words import percent
from crownlands.terminal.game_ui import RoleContext
from crownlands.terminal.io.menu import MenuItem


class Dialogue:
    """One role's exchange with the terminal: the game as it sees it, and the words to use."""

    def __init__(self, context: RoleContext, book: Reference) -> None:
        self.context, self.book, self.state, self.rules = context, book, book.state, book.rules
        self.prompter, self.screen, self.seat = context.prompter, context.screen, context.role
        reader = context.role if context.role in self.state.countries else context.reader
        self.voice = book.voice(reader, context.players)
        self.third_person = book.voice("", context.players)
        """A voice that calls nobody "you"."""

    @property
    def addressed(self) -> str:
        return "Game master" if self.seat == GM else self.context.called(self.seat)

    def challengeable(self) -> list[str]:
        """The seats whose Aspects in use could be struck. Bots never object."""
        return contesting.strikable_users(self.state, self.context.people)

    def pool(self, pool: str) -> str:
        """A pool's name as it is typed, which no other pool shares."""
        holder, label = pools.holder_of(pool), pools.label(pool)
        if holder not in (None, self.seat):
            return f"{self.third_person.whose(holder or '')} {label}"
        clashes = holder and label.lower() in (*self.rules.setup.stats, *self.state.holdings)
        return f"own {label}" if clashes else label

    def points(self, points: Points) -> str:
        return self.voice.points(points, self.seat)

    def chance(self, points: int, defence: int | None = None) -> str:
        return percent(odds(self.rules, points, defence))

    def card(self, edict: Json, seat: str) -> str:
        """An edict in one sentence."""
        points = self.voice.points(edict["points"], seat)
        return f"{edict['title']}: to {self.book.aim(edict, self.voice)}, with {points}."

    def pledge(self, pledge: Json, seat: str) -> str:
        """A pledge as a phrase, such as "2 Might to Tessaly"."""
        return f"{self.voice.points(pledge['points'], seat)} to {self.voice.who(pledge['to'])}"

    def country(self, seat: str, own: str = "Yourself") -> MenuItem[str]:
        """A menu's entry for a country. The role's `own` has that label."""
        if seat == self.seat:
            return MenuItem(seat, own, also=["me", seat])
        return MenuItem(seat, self.third_person.who(seat), also=[seat])

    def pools(self, seat: str, among: Iterable[str]) -> list[MenuItem[str]]:
        """A menu of some of a country's pools."""
        return [MenuItem(p, pools.label(p), f"has {self.book.size(seat, p)}") for p in among]

    def text(self, question: str, usual: str, most: int, what: str) -> str:
        """Ask for free text of at most so many characters (N1.5)."""
        return self.prompter.text(question, usual, lambda text: pools.check_text(text, most, what))
