"""Who may do what at a table, and what each command does to its game."""
