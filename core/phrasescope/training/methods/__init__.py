"""A file for each trainer, listed in `training.table`. None imports numba or SciPy until it trains."""
