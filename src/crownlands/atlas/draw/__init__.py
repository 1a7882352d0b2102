"""Drawing a map as SVG."""
