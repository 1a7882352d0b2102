"""Seeded games, and the history that is told of each."""

from random import Random

import crownlands
from crownlands.core.moves import as_dict
from crownlands.games.nanoregent.engine import court_of
from crownlands.games.nanoregent.history import telling
from crownlands.games.nanoregent.history.lands import Names
from crownlands.games.nanoregent.history.months import Annals
from crownlands.games.nanoregent.presentation import words
from crownlands.games.regency.presentation import telling as regency_telling
from crownlands.games.regency.presentation import words as regency_words

SEATS = ("red", "blue", "green", "gold")


class Game:
    """A match, with its annals."""

    def __init__(self, game="nanoregent", seats=3, **options):
        self.game = game
        self.match = crownlands.new_match(game, SEATS[:seats], **options)
        self.annals = Annals.begin(self.state)
        regency = game == "regency"
        self.historian = (regency_telling if regency else telling).Historian()
        self._voice = (regency_words if regency else words).Voice

    @property
    def state(self):
        return court_of(self.match.engine)

    @property
    def months(self):
        return self.annals.months(self.state)

    @property
    def voice(self):
        return self._voice(self.state.names(), "spectator")

    def play(self, move):
        events = self.match.advance(self.match.engine.read(move))
        self.annals = self.annals.after(move, events, lambda: self.state)

    def play_out(self, level, seed):
        """Bots play to the end, and a game master, if there is one, meddles."""
        match, rng = self.match, Random(seed)
        bots = {
            s: crownlands.bot(self.game, level, 10 * seed + n) for n, s in enumerate(match.seats)
        }
        while not match.over:
            seat, state = match.awaiting[0], self.state
            if state.rules.table.gm and state.phase == "declare" and rng.random() < 0.1:
                change = {"country": rng.choice(match.seats), "pool": "territory", "amount": 1}
                flood = {"title": "A comet", "changes": [change | {"amount": -2}]}
                move = rng.choice([{"do": "adjust", **change}, {"do": "announce", **flood}])
                self.play({"by": "gm", **move})
            elif seat == "dice":
                self.play(as_dict(match.next_roll()))
            else:
                self.play(bots[seat].choose(match.seen_by(seat)))
        return self

    def told(self, annotations=None):
        """Each month with its chapter, and the epilogues."""
        names, memory = Names(self.annals.lands, annotations or {}), telling.Memory()
        chapters, epilogues = [], {}
        for month in self.months:
            chapters.append((month, self.historian.tell_month(memory, month, names, self.voice)))
            if self.match.over and month.number == self.annals.number:
                epilogues = self.historian.epilogues(memory, month, names, self.voice)
            memory = self.historian.remember(memory, month)
        return chapters, epilogues
