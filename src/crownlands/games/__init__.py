"""The games. Each is one folder, named by one `crownlands.games` entry point."""
