"""The exact search. Importing this package loads neither NumPy nor Numba; `solver` does."""
