"""The course of play: moves, undo, skips, rewinds, timers and forced moves."""
