"""The Chronicle's prose: a headline and passages for each month, and an epilogue for each country.

`acts` reads the events, `memory` keeps what later months recall, and `phrases` has the words.
The other modules each write one kind of passage, which `historian` puts in order.
"""

from crownlands.games.nanoregent.history.telling.historian import Chapter, Historian, Passage
from crownlands.games.nanoregent.history.telling.memory import Memory

__all__ = ["Chapter", "Historian", "Memory", "Passage"]
