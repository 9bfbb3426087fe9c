"""All that reaches into Numba and llvmlite. It knows nothing of the game.

Each departure from plain Numba says what the plain way costs: processor time on a benchmark of
docs/performance.md, side by side on its machine. One that saves under a tenth is not worth keeping.
"""
