"""The titles and stories that bots write for decrees."""
