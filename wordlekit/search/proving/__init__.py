"""Writes proofs that no tree has a smaller total. `trees/checker.py` checks them."""

from wordlekit.search.proving.document import write_proof

__all__ = ["write_proof"]
