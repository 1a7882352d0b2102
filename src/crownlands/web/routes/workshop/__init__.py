"""The Workshop's routes and pages. What they do is in `crownlands.workshop`."""
