"""Bot playtests: plays many games between bots, measures them, and tunes rules and bots."""
