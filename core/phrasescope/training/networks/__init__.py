"""Small neural networks that learn vectors from windows of text."""
