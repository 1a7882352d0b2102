"""What every game shares: the game protocol, `Match`, records, rulesets and maps. It has no I/O."""
