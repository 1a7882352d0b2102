"""The Workshop: change a game's rules or map, playtest the change, and play it."""
