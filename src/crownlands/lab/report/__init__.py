"""A playtest's results for people: findings in words, an HTML page and CSV."""
