"""The game in a terminal, and the printing of rules, records and reviews."""
