"""The rules of Lead: moves, the compiled kernel, deals, matches, views and records."""
