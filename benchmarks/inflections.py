"""Writes the `inflection` column of data/evidence.tsv, given SCOWL's folder of word lists.

python -m benchmarks.inflections /usr/share/dict/scowl
"""

import sys
from pathlib import Path

from wordlekit.support.files import data_path

# Each inflection's endings, with what a stem may have lost to them.
ENDINGS = {
    "s": [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")],
    "ed": [("ed", ""), ("ed", "e"), ("ied", "y")],
    "er": [("er", ""), ("er", "e"), ("ier", "y")],
    "ing": [("ing", ""), ("ing", "e"), ("ying", "ie")],
    "ly": [("ly", ""), ("lly", "ll"), ("ily", "y")],
}
EVERYDAY_SIZE = 50
LARGEST_SIZE = 95
SHORTEST_STEM = 3


def scowl_sizes(folder: Path) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for path in folder.glob("*-words.*"):
        for word in path.read_text("latin-1").split():
            sizes[word] = min(sizes.get(word, LARGEST_SIZE), int(path.suffix[1:]))
    return sizes


def inflection(word: str, sizes: dict[str, int]) -> str:
    """The ending that makes `word` from a stem. The stem is everyday, or no rarer than `word`."""
    rarest = max(sizes.get(word, LARGEST_SIZE), EVERYDAY_SIZE)
    for name, endings in ENDINGS.items():
        stems = [word.removesuffix(end) + lost for end, lost in endings if word.endswith(end)]
        if not word.endswith(("ss", "eed")) and any(
            len(stem) >= SHORTEST_STEM and sizes.get(stem, 100) <= rarest for stem in stems
        ):
            return name
    return ""


if __name__ == "__main__":
    known = scowl_sizes(Path(sys.argv[1]))
    evidence = data_path("evidence.tsv")
    heading, *rows = (line.split("\t")[:4] for line in evidence.read_text().splitlines())
    table = [[*heading, "inflection"], *([*row, inflection(row[0], known)] for row in rows)]
    evidence.write_text("".join("\t".join(row) + "\n" for row in table))
