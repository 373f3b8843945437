"""The model and the kernels of skip-gram and CBOW."""
