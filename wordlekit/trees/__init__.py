"""Decision trees: their type, and checking and comparing them without a search."""
