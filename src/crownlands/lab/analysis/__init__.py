"""Statistics over a playtest's games."""
