"""Score pads, for people who play with a real pack."""
