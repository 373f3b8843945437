"""Reading dependency trees, and learning from them."""
