"""What the kernels run on: compiling, storing and calling them, and their arrays and vectors.

Python calls kernels through `native`. That takes their machine code from `cache`, or else from
`compiling`, and runs it with `calling`. Stored code runs without Numba.

Kernels are written with the decorators of `compiling`, the arrays of `memory`, and the vectors of
`lanes` and `strips`. Only `strips` uses instructions of a particular processor.
"""
