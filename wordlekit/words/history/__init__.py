"""The newspaper's past puzzles: their numbers and dates, published lists, and the user's own."""
