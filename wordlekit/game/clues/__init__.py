"""From what a player types to the constraints that a word must meet."""
