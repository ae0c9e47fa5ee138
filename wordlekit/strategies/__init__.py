"""Ways to choose the next guess, behind one protocol, and the games that they play."""
