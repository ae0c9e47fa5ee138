"""The page of results agrees with the rankings that ship."""

import json
import re

from tests.helpers.common import ROOT
from wordlekit.support.files import data_path


def test_the_built_in_lists_have_their_shipped_best_openers():
    page = (ROOT / "docs" / "results.md").read_text("utf-8")
    shown = re.findall(r"^\| `(\w+)` \| (\w+) \| (\w+) \| ([\d,]+) \|", page, re.M)
    shipped = [
        (ranking["list"], ranking["rules"]["mode"], best["opener"], f"{best['total']:,}")
        for ranking in json.loads(data_path("openers.json").read_text())
        for best in ranking["openers"][:1]
    ]
    assert shown == shipped
