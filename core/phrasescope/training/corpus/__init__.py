"""From text to blocks of numbers, and the phrases in them."""
