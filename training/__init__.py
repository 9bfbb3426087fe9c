"""Makes the weights that the bots ship with. Run it with `make train`."""
