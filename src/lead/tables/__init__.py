"""A table: its game, commands, permissions, loop and store. Nothing here knows of HTTP."""
