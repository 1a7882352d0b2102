"""Making our map of other people's: GeoJSON, a table of neighbours, or a CSV of borders."""
