"""A toolkit for Wordle: filter words, prove the best decision tree, and export it."""
