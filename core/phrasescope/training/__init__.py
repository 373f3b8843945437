"""Making a space from text or from another space.

The files here serve every method: `trainer` says what one declares, `table` lists them and `run` runs one.
`methods/` has their declarations, `corpus/` turns text into numbers, and `kernels/` has the parts of hot
loops. Each other folder holds the readers and the mathematics of one family of methods.
"""
