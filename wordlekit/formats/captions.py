"""The words that describe a tree, the same in the booklet, on the web page and in the terminal.

Each `describe_` function gives whole sentences of plain text.
"""

from wordlekit.game.rules import Mode
from wordlekit.support.wording import counted
from wordlekit.trees.tree import Tree
from wordlekit.words.letters import written_letters
from wordlekit.words.lexicon import CUSTOM

_MODES = {
    Mode.NORMAL: "Normal mode",
    Mode.HARD: "Hard mode (greens stay in place, revealed letters are reused)",
    Mode.ULTRA: "Ultra mode (every guess fits every clue)",
}
_LISTS = {
    "original": "The original word list",
    "nyt": "The New York Times word list",
    "all": "Every word that the New York Times allows",
    CUSTOM: "A custom word list",
}


def capitals(word: str, tree: Tree) -> str:
    """`word` in capitals, as far as its letters have them."""
    capital = tree.words.spelling.capital
    return "".join(capital(letter) or letter for letter in written_letters(word))


def title(tree: Tree) -> str:
    """Such as `Wordle tree for SALET` or `Wordle tree after SALET BBBGY`."""
    if tree.after:
        rows = ", ".join(f"{capitals(guess, tree)} {pattern}" for guess, pattern in tree.after)
        return f"Wordle tree after {rows}"
    return "Wordle tree for " + ", ".join(capitals(word, tree) for word in tree.opening)


def describe_rules(tree: Tree) -> str:
    cap = tree.rules.max_guesses
    limit = "no limit on guesses" if cap is None else f"at most {counted(cap, 'guess')} a game"
    sentences = [f"{_MODES[tree.rules.mode]}, with {limit}."]
    if tree.rules.candidates_only:
        sentences.append("Only answers that are still possible are guessed.")
    if tree.second_guess:
        sentences.append(f"The second guess is fixed as {capitals(tree.second_guess, tree)}.")
    return " ".join(sentences)


def describe_words(tree: Tree) -> str:
    words = tree.words
    name = _LISTS.get(words.name, f"The word list '{words.name}'")
    if words.no_repeats:
        name += ", without repeated letters"
    allowed = counted(words.guesses, "allowed guess")
    return f"{name}: {counted(words.answers, 'answer')} and {allowed}."


def describe_figures(tree: Tree) -> str:
    found = counted(tree.root.remaining, "answer")
    if tree.after:
        found = f"{counted(tree.root.remaining, 'word')} left"
    more = " more" if tree.after else ""
    sentence = (
        f"{found}: {tree.total:,}{more} {'guess' if tree.total == 1 else 'guesses'} in total, "
        f"{tree.mean:.4f} on average, {tree.worst} at worst."
    )
    if late := tree.past_cap:
        sentence += f" It loses {counted(late, 'game')} by running out of guesses."
    return sentence


def describe_proof(tree: Tree) -> str:
    if tree.optimal:
        opening = "these two guesses" if tree.second_guess else capitals(tree.opener, tree)
        start = "goes on with" if tree.after else "opens with"
        return f"Proven optimal: no tree that {start} {opening} has a smaller total."
    sentences = ["Not proven optimal."]
    if tree.strategy:
        sentences.append(f"Strategy: {tree.strategy}.")
    if tree.lower_bound is not None:
        sentences.append(f"The least total is at least {tree.lower_bound:,}.")
    return " ".join(sentences)
