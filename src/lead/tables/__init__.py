"""Live tables and score pads, and their store. Nothing here knows of HTTP."""
