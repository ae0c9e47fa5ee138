"""From a word file's text to its entries, in whichever layout it has."""

from wordlekit.wordfile.decoding import Notify


def entries_in(text: str, suffix: str, notify: Notify) -> list[str]:
    return text.split()
