"""The pages of reviews, second tries, sent deals and opened records."""
