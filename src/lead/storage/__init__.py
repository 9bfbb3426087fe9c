"""The SQLite file: its schema, its one writer and its backups. It knows no feature."""
