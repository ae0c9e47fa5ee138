"""The errors that bad input or a failed write can cause. Each names the cause and the remedy."""


class WordlekitError(Exception):
    """The base of every error that wordlekit raises on purpose."""


class InvalidClueError(WordlekitError, ValueError):
    """The text cannot be read as a row, a template or a share grid."""


class ImpossibleCluesError(WordlekitError, ValueError):
    """No string of letters could give these clues, alone or together."""


class IllegalGuessError(WordlekitError, ValueError):
    """The word is not an allowed guess, or breaks the mode's rules."""


class WordListError(WordlekitError, ValueError):
    """A word list is missing, unreadable or unusable."""


class TreeFileError(WordlekitError, ValueError):
    """A stored tree is missing, damaged or too new."""


class StrategyError(WordlekitError):
    """A strategy cannot be loaded, or misbehaves."""


class TooLargeError(WordlekitError):
    """The work would pass a limit on size or memory."""


class OutputError(WordlekitError):
    """A result cannot be drawn or written."""
