"""A table's append-only log: its entries, their snapshots, and the limits on its size."""
