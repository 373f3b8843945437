"""Mending a space with the relations of a lexicon."""
