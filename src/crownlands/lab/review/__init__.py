"""The review of a finished game: the turns that cost a player most, against what `hard` does."""
