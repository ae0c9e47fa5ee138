"""The compiled core of the search. Kernels see only arrays and numbers.

`docs/search.md` explains each bound and why it is safe.
"""
