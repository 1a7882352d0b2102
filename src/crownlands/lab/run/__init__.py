"""Playing a playtest's games, in this process, a pool or a cluster."""
