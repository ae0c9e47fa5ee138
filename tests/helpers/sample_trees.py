"""Valid trees of all shapes, lengths and scripts, made without the search."""

import random
from dataclasses import replace

from tests.helpers.common import ROOT, lexicon_of
from wordlekit.formats.stored import StoredTree
from wordlekit.formats.treefile import TreeFile
from wordlekit.game.feedback import is_win, partition
from wordlekit.game.position import Position
from wordlekit.game.rules import Rules
from wordlekit.trees.replay import own_lexicon
from wordlekit.trees.reshaping import fitted
from wordlekit.trees.tree import Node, Tree, WordSource

SALET = ROOT / "trees" / "salet.json"
VERSION_1 = ROOT / "tests" / "data" / "version-1.json"
"""Written once and never again, so that it stands for the files that users already have."""
VERSION_2 = ROOT / "tests" / "data" / "version-2.json"
"""Also written once. It has weights, a loss cost, answers that are given up, and a fixed guess."""

ANSWERS = "batch catch crane hatch latch match place"
GUESSES = "climb salet"
NESTED = """{"guess": "salet", "depth": 2, "map": {
  "01010": "crane", "01110": "place", "02101": "latch",
  "02001": {"guess": "climb", "map": {
    "10000": "hatch", "10001": "batch", "10010": "match", "20000": "catch"}}}}"""
"""The tree of VERSION_1, laid out as Jonathan Olson's solver does it."""
WEIGHTS = {"batch": 5, "catch": 20, "crane": 30, "hatch": 2, "latch": 3, "match": 10, "place": 30}
NO_CAP = Rules(max_guesses=None)

NINE_DEEP = "eight fight light might night right sight tight wight"
CYRILLIC = "слово книга школа город берег ветер песня земля точка ручка речка дочка бочка ёршик"
HOSTILE = r"""<b>&" a\N\G ]]>'= =1+2) (\)(/ &lt;x --><! {|}%s \\\\\ a\"b; <b>&' a\N\n"""
ODD_WORDS = {
    "one word": "crane",
    "one word with a delimiter": "ab;cd",
    "two letters": "an at it to",
    "twelve letters": "abbreviation acceleration accumulation championship",
    "cyrillic": "кошка мошка мышка пушка ёршик",
    "greek": "κόσμος δρόμος σοφίας",
    "hebrew": "שלום חלום מלון מלכה",
    "tamil": "கடல் மடல் படம் குடம்",
    "sharp s": "größe grüße süßes",
    "equations": "1+2=3 2+1=3 3-1=2 6/2=3 =1+11 -1=-1 00700",
    "markup": "<img> </b>& <!--a &amp; ${ab} $data a\"b'c",
    "closing tags": "</script> <script>a <!--<pre> </style>a",
    "delimiters": 'a,b;c a|b|c ,,,,, """"" \'tisa \'\'\'\'\' \\\\n\\t #hash @a(b) {"a":',
    "like colours": "bbgy1 gggg1 gggg2 bbbbb ggggg",
    "paths": "../../x /tmp/xy c:\\\\x.y",
}


def tree_of(answers, *probes, rules=NO_CAP, **claims):
    """The tree that plays the probes, and then always the first answer that is left.

    Only the first probe is played where two words or fewer are left.
    """
    lexicon = lexicon_of(answers, " ".join(probes))
    return Tree(node_of(lexicon.answers, *probes), rules, WordSource.of(lexicon), **claims)


def check_alone(tree):
    """The replay of a tree, or of a parsed file, against the words in it."""
    file = TreeFile(tree, states_game=True) if isinstance(tree, Tree) else tree
    return StoredTree(file, own_lexicon(file.tree), file.tree.rules, False, True).check_alone()


def node_of(answers, *probes):
    guess = probes[0] if probes else answers[0]
    children = {
        pattern: node_of(part, *(probes[1:] if len(part) > 2 else ()))
        for pattern, part in partition(guess, answers).items()
        if not is_win(pattern)
    }
    return Node(guess, guess in answers, children)


def weighted_tree_of(weights, *probes, rules=NO_CAP, **claims):
    """As `tree_of`, for words with weights. It gives up answers where the rules let it."""
    lexicon = lexicon_of(" ".join(weights), " ".join(probes))
    lexicon = replace(lexicon, weights=tuple(weights[word] for word in lexicon.answers))
    root = fitted(node_of(lexicon.answers, *probes), Position.start(lexicon, rules))
    return Tree(root, rules, WordSource.of(lexicon), **claims)


def chain_of(depth, **claims):
    """A tree in which each guess rules out only itself."""
    return tree_of(" ".join(f"a{chr(0x4E00 + number)}" for number in range(depth)), **claims)


def random_words(count, length, alphabet="abcdefghijklmnopqrstuvwxyz", seed=0):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(alphabet, k=length)) for _ in range(count))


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
