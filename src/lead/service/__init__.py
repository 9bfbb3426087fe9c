"""What every feature of the server shares: limits, refusals, codes and heavy work."""
