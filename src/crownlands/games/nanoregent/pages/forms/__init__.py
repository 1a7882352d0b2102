"""The forms that a player fills in. Each reads its draft, and says what its controls change."""
