"""All that reaches into Numba and llvmlite. It knows nothing of the game.

Each departure from plain Numba says what doing without it cost on a benchmark, in processor time.
One that saves less than a tenth is not worth keeping.
"""
