"""Maps: the built-in islands, the generator, layouts for bare graphs, and their drawing."""
