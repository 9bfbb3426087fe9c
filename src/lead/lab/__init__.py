"""For bot authors: the arena, simulation and the standard environments."""
