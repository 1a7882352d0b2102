"""What positions and moves are worth to a bot."""
