"""A full-sized tree with weights and lost answers, searched for once."""

from functools import cache

from wordlekit import Limits, build_tree, load_lexicon


@cache
def current_tree():
    return build_tree("tarse", lexicon=load_lexicon("current"), limits=Limits(threads=1))
