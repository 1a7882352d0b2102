"""Playing a saved table in a terminal. session.py is the main loop; games add their prompts."""
