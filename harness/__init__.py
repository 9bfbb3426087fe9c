"""What the tests and the benchmarks share: real servers, and people to visit them."""
