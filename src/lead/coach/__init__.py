"""Hints, and the review of a finished deal."""
