"""Real Fate dice while they are being typed in."""

from crownlands.core.match import Match, refusal
from crownlands.core.records.dice import typed_fate
from crownlands.core.seats import DICE
from crownlands.games.nanoregent.engine import court_of


class DiceForm:
    """Reads the roll from its draft, where the faces are typed as + 0 and −, or as 1 0 and -1."""

    def __init__(self, match: Match, drafts: dict[str, dict[str, str]]) -> None:
        self.key = f"dice {len(court_of(match.engine).chronicle)}"
        self.typed = drafts.get(self.key, {}).get("faces", "")
        self.needed = match.engine.throw().dice
        marks = typed_fate(self.typed)
        self.faces = [face for _, face in marks[:100] if face is not None]
        self.move = {"by": DICE, "do": "roll", "faces": self.faces}
        strange = next((mark for mark, face in marks if face is None), None)
        self.problem = refusal(match, self.move)
        if strange:
            self.problem = f"A Fate die never shows {strange}."
        elif len(marks) != self.needed:
            self.problem = f"That is {len(marks)}, and the roll needs {self.needed}."
