"""Keeping the kernels' machine code on disk, and running it without Numba. Start with `loading`."""
