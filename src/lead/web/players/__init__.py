"""The You page, signing in, and the host's pages."""
