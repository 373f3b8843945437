"""Counting contexts, weighting the counts and factorising them."""
