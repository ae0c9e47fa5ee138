"""Writes a tree in any of its formats, and reads the stored ones.

A format's module is imported when it is first used, since some load large libraries.
"""

from wordlekit.formats.stored import read_tree
from wordlekit.formats.writing import FORMATS, write_tree

__all__ = ["FORMATS", "read_tree", "write_tree"]
