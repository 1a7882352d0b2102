"""The queries about saved games, with a module for each table of the schema."""
