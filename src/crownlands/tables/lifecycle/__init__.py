"""Creating, importing, exporting, listing and deleting tables."""
