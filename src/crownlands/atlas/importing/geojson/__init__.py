"""GeoJSON to a map. `convert` lists the steps, and each other module is one of them."""
