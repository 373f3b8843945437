"""What the trainers' hot loops are built from. Importing any of these imports numba."""
