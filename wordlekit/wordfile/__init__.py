"""The one reader of word files: bytes become text, text entries, and entries words."""

from pathlib import Path

from wordlekit.errors import TooLargeError, WordListError
from wordlekit.letters import Spelling
from wordlekit.wordfile.decoding import STANDARD_INPUT, Notify, ignore, name_of, read_text
from wordlekit.wordfile.layouts import entries_in
from wordlekit.wordfile.selection import select_words

__all__ = ["STANDARD_INPUT", "Notify", "ignore", "name_of", "read_text", "read_word_file"]


def read_word_file(
    path: str | Path,
    spelling: Spelling,
    *,
    length: int | None = None,
    encoding: str | None = None,
    notify: Notify = ignore,
) -> list[str]:
    """The file's words, normalised, each once and in the file's order.

    Without `length`, it is that of most entries. `notify` hears what was skipped or assumed.
    The list is empty only if the file has no entries at all.
    """
    text = read_text(path, encoding, notify)

    def tell(message: str) -> None:
        notify(f"{name_of(path)}: {message}")

    try:
        entries = entries_in(text, Path(path).suffix.lower(), tell)
        return select_words(entries, spelling, length, tell)
    except (WordListError, TooLargeError) as error:
        raise type(error)(f"{name_of(path)}: {error}") from None
