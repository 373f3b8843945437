"""Several senses for each word, with or without a translation's help."""
