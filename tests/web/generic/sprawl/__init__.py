"""Sprawl <i>has</i> all that is awkward for a generic table, and no bot of its own."""

from copy import deepcopy

from crownlands import IllegalMove
from crownlands.core.events import Event
from crownlands.core.game import Game, Throw
from crownlands.core.moves import Move, MoveReader
from crownlands.core.prose import sentence
from crownlands.core.seats import GM, check_seats

MARKUP = "<img src=x onerror=alert(1)> snake_case"
WORDS = [f"word{n}" for n in range(3000)]


class Spend(Move, tag="spend", frozen=True):
    gold: int


class Claim(Move, tag="claim", frozen=True):
    province: str
    word: str
    motto: str


class Resign(Move, tag="resign", frozen=True):
    pass


class Whisper(Move, tag="whisper", frozen=True):
    to: str


class Sprawl:
    officials = (GM,)
    read = staticmethod(MoveReader([Spend, Claim, Resign, Whisper]).read)

    def __init__(self, setup, now):
        self._setup, self._now, self.rules = setup, deepcopy(now), deepcopy(setup.rules)

    @classmethod
    def start(cls, setup):
        check_seats(setup.seats, 1, 12)
        gold = dict.fromkeys(setup.seats, setup.rules["hoard"])
        return cls(setup, {"moves": 0, "gold": gold, "land": {}, "motto": ""})

    @classmethod
    def restore(cls, setup, snapshot, events):
        return cls(setup, snapshot)

    @property
    def awaiting(self):
        rounds, turn = divmod(self._now["moves"], len(self._setup.seats))
        return [self._setup.seats[turn]] if rounds < self.rules["rounds"] else []

    @property
    def winners(self):
        return []

    def check(self, move):
        if move.by not in ([GM] if isinstance(move, Whisper) else self.awaiting):
            raise IllegalMove("That move is not awaited.")

    def apply(self, move):
        now = self._now
        if isinstance(move, Whisper):
            return [Event("whispered", "S1", GM, {"what": f"Hush, {move.to}"}, only=[GM, move.to])]
        now["moves"] += 1000 if isinstance(move, Resign) else 1
        if isinstance(move, Spend):
            now["gold"][move.by] -= move.gold
        if isinstance(move, Claim):
            now["land"][move.province], now["motto"] = move.by, move.motto
        return [Event("moved", "S2", move.by, {"what": now["motto"] or "Nothing much"})]

    def compose(self, seat, pick):
        verbs = ["spend", "claim", "resign"] if seat in self.awaiting else []
        move = {"by": seat, "do": pick("do", ["whisper"] if seat == GM else verbs)}
        fields = {
            "spend": {"gold": range(0, self._now["gold"].get(seat, 0) + 1, 5)},
            "claim": {
                "province": self._setup.board.provinces,
                "word": WORDS,
                "motto": [MARKUP, "Onward"],
            },
            "whisper": {"to": self._setup.seats},
        }.get(move["do"], {})
        return move | {field: pick(field, options) for field, options in fields.items()}

    def throw(self):
        return Throw(0, ())

    def question(self, role):
        return f"move-{self._now['moves']}" if role in self.awaiting else None

    def state(self):
        return deepcopy(self._now)

    snapshot = state

    def view(self, role):
        deep = "the bottom"
        for level in range(20):
            deep = {f"level_{level}": deep}
        ledger = [{"entry": n, "tags": ["a", "b"]} for n in range(5000)]
        return self.state() | {"grid": [[1, None], ["x", True]], "deep": deep, "ledger": ledger}

    def keeps_secrets(self):
        return False

    def copy(self):
        return Sprawl(self._setup, self._now)

    def imagine(self, role, seed):
        return self.copy()


def tell(event, reader):
    return sentence("{what}.", event.facts)


def chapter(event):
    return None


def describe(move):
    return move["do"]


GAME = Game(
    name="sprawl",
    title="Sprawl",
    package=__name__,
    revision=1,
    has_map=True,
    start=Sprawl.start,
    restore=Sprawl.restore,
    bots={},
    words=__name__,
    endings=("resign",),
)
