"""The Workshop without HTTP: editing designs, and running the playtest queue."""
