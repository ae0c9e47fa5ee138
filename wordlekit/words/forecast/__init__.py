"""The model behind the `current` list: each word's chance of being the next puzzle's answer.

It uses only the four arithmetic operations, in a fixed order, and sums with `math.fsum`. Those
round alike on every platform and in every version of Python, which `exp`, `log` and `sum` do not.
"""
