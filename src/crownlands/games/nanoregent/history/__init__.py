"""A game as history: its rulers, named lands and months. None of it changes a rule."""
