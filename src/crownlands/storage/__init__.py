"""The database: its schema, the queries on it, notifications between workers, and backups."""
