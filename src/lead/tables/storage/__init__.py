"""The SQLite file, and games in it."""
