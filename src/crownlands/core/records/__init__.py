"""A game's record: its format, replaying it, and the dice that it can prove."""
