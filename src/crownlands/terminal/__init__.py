"""Playing a saved table in a terminal. A game's `terminal` package adds its own words."""
