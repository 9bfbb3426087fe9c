"""The pages of score pads."""
