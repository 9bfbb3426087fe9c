"""A table in memory: its connections, clocks and bots, and what each person is sent."""
