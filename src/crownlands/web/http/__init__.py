"""What routes share: reading requests, writing responses, OpenAPI's bodies, and event streams."""
