"""What routes share: reading requests, describing their bodies, and event streams."""
