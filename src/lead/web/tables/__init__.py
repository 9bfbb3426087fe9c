"""The pages and the socket of tables."""
