"""The game itself: colours, rules, clues and their regex, a position, and one game."""
