"""Trees of awkward shapes, lengths and scripts, for the tests of drawings."""

import random

from wordlekit.feedback import is_win, partition
from wordlekit.rules import Rules
from wordlekit.tree import Node, Tree, WordSource
from wordlekit.words import Lexicon

NINE_DEEP = "eight fight light might night right sight tight wight"
CYRILLIC = "слово книга школа город берег ветер песня земля точка ручка речка дочка бочка ёршик"
HOSTILE = r"""<b>&" a\N\G ]]>'= =1+2) (\)(/ &lt;x --><! {|}%s \\\\\ a\"b; <b>&' a\N\n"""


def tree_of(answers, probes=()):
    """Play the `probes` while more than two words are left, and then always the first of those."""
    answers = sorted(answers.split() if isinstance(answers, str) else answers)

    def grow(candidates, probes):
        guess = probes[0] if probes and len(candidates) > 2 else candidates[0]
        parts = partition(guess, candidates).items()
        children = {
            pattern: grow(part, probes[1:]) for pattern, part in parts if not is_win(pattern)
        }
        return Node(guess, guess in candidates, children)

    words = WordSource.of(Lexicon.of(answers, probes))
    return Tree(grow(answers, probes), Rules(max_guesses=None), words)


def random_words(count, length, alphabet="abcdefghijklmnopqrstuvwxyz", seed=0):
    chance = random.Random(seed)
    return sorted({"".join(chance.choices(alphabet, k=length)) for _ in range(count)})


def steps_of(tree, depth=None):
    """What a drawing must show: for each path of (word, colours), the guess and if it can win."""
    return {
        tuple((guess.upper(), pattern) for guess, pattern in path): (
            node.guess.upper() if node.wins else node.guess,
            node.wins,
        )
        for path, node in tree.root.walk()
        if depth is None or len(path) < depth
    }
