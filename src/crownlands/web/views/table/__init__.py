"""What the pages of one table show: the game, its log and charts, and the people at it."""
