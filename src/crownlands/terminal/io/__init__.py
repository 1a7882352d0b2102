"""Reading answers from a terminal, and writing to it."""
