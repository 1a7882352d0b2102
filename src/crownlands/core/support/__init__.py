"""Small tools that know nothing of games: a cache, a log, slow calls, optional imports."""
