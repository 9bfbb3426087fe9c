"""Finished deals put to use: reviewed, tried again, and sent to friends."""
