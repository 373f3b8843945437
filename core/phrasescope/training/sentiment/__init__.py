"""Reading labelled texts, and learning from them."""
