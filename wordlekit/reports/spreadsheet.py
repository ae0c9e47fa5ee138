"""CSV that a spreadsheet opens as it was meant: in the right encoding, and with no formulas."""

import csv
import io
from collections.abc import Mapping, Sequence


def guarded(text: str) -> str:
    """A leading apostrophe stops `-1+2=1` from being taken for a formula, or `007` for a number."""
    return text if not text or text[0].isalpha() else f"'{text}"


def table_csv(records: Sequence[Mapping[str, object]]) -> str:
    """A heading of the records' keys, and then a line for each record."""
    text = io.StringIO()
    headings = list(dict.fromkeys(key for record in records for key in record))
    writer = csv.DictWriter(text, headings, lineterminator="\n")
    if records:
        writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in record.items()} for record in records)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return guarded(value) if isinstance(value, str) else value


def csv_bytes(text: str) -> bytes:
    """UTF-8, which Excel knows only by a byte order mark. Plain ASCII needs none."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
