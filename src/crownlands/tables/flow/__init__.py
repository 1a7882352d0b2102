"""Keeping a game going: skips, rewinds, timers and forced moves."""
