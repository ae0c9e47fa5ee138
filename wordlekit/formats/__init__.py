"""Writes a tree in any of its formats, and reads the stored ones.

A format's module is imported when it is first used, since some load large libraries.
"""

from wordlekit.formats.reading import read_tree
from wordlekit.formats.writing import DEFAULT_FORMATS, FORMATS, Written, write_tree

__all__ = ["DEFAULT_FORMATS", "FORMATS", "Written", "read_tree", "write_tree"]
