"""Small valid trees, made without the search."""

from pathlib import Path

from wordlekit.feedback import is_win, partition
from wordlekit.letters import Spelling
from wordlekit.rules import Rules
from wordlekit.tree import Node, Tree, WordSource
from wordlekit.words import Lexicon

ROOT = Path(__file__).parent.parent
SALET = ROOT / "trees" / "salet.json"
VERSION_1 = ROOT / "tests" / "data" / "version-1.json"
"""Written once and never again, so that it stands for the files that users already have."""

ANSWERS = "batch catch crane hatch latch match place"
GUESSES = "climb salet"
NO_CAP = Rules(max_guesses=None)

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


def lexicon_of(answers, guesses=""):
    normalise = Spelling().normalise
    return Lexicon.of(normalise(answers).split(), normalise(guesses).split())


def tree_of(answers, opener=None, rules=NO_CAP, **claims):
    """The tree that plays the opener, and then always the first answer that is left."""
    lexicon = lexicon_of(answers, opener or "")
    return Tree(node_of(lexicon.answers, opener), rules, WordSource.of(lexicon), **claims)


def node_of(answers, guess=None):
    guess = guess or answers[0]
    parts = partition(guess, answers)
    children = {pattern: node_of(part) for pattern, part in parts.items() if not is_win(pattern)}
    return Node(guess, guess in answers, children)


def chain_of(depth, **claims):
    """A tree in which each guess rules out only itself."""
    return tree_of(" ".join(f"a{chr(0x4E00 + number)}" for number in range(depth)), **claims)
