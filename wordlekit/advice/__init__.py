"""Help for a player: the best next guess, the grade of a game, and what share grids tell."""
