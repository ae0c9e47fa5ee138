"""The words of a game: letters, word files, the lexicon, weights and the history."""
