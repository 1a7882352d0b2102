"""The commands that run bot playtests and tune rules."""
