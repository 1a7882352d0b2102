"""The names, titles and stories that bots write."""
