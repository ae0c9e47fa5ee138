"""Tells who wrote each line of a chat that was exported or copied as text."""

import unicodedata
from collections.abc import Sequence

import regex

_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?"
_HALF_DAY = r"(?i:[ap]\.? ?m\.?)"
_TIME = rf"{_CLOCK}(?: ?{_HALF_DAY})?"
_DATE = r"\d{1,4}[-/.] ?(?:\d{1,2}|\p{L}{3})[-/.] ?\d{1,4}\.?"
_DAY = rf"(?:{_DATE}|\p{{L}}+\.?(?: \d{{1,2}}\p{{L}}{{0,2}})?(?:,? \d{{4}})?)"
_WHEN = rf"(?:(?:{_DAY},? (?:\p{{L}}{{1,5}} )?)?{_TIME}|{_DATE}|\w+ \p{{L}}+ ago)"
_BRACKETED = rf"\[[^\]]{{0,30}}{_CLOCK}[^\]]{{0,30}}\]"
_NAME = r"(?P<name>[^:\[\]]{1,50}?)"
_STATUS = r"(?: *:[\w+-]+:)*"  # Slack puts an emoji, by its name, after some people's names.

_HEADINGS = [
    regex.compile(heading)
    for heading in (
        rf"{_DATE},? (?:\S+ )?{_TIME}(?: \p{{L}}+)? [-–] {_NAME}:",  # WhatsApp on Android
        rf"{_BRACKETED} ?{_NAME}:",  # WhatsApp on an iPhone, and compact Discord
        rf"{_BRACKETED} (?!.*\d/\d){_NAME}$",  # A Discord export
        rf"{_NAME} [—–] {_WHEN}$",  # Discord
        rf"{_NAME}{_STATUS}(?:,? +{_BRACKETED}|  +{_WHEN})$",  # Slack
        rf"(?P<name>\w[\w.'’-]*(?: \p{{Lu}}[\w.'’-]*){{0,3}}){_STATUS} {_TIME}$",  # Slack, tidied
    )
]
# Slack and Discord may put the time on a line of its own, under the name. A bare time, or one in
# brackets, only begins a further message of the same person.
_TIME_UNDER_NAME = regex.compile(rf"(?:{_STATUS} +| *[—–] ){_WHEN}|{_CLOCK} ?{_HALF_DAY}")
_NAME_ALONE = regex.compile(rf"(?=.*\p{{L}})(?!.*\d/\d){_NAME}{_STATUS}")
_NAME_AND_COLON = regex.compile(
    r"(?!(?i:skill|luck):)(?P<name>\p{L}[^\s:]*(?: [^\s:]+){0,2}):(?: +[\p{L}#]|$)"
)
_DIRECTION_MARK = regex.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_LONGEST_HEADING = 150


def senders_of(lines: Sequence[str]) -> list[str | None]:
    """For each line, the name at the head of its message, or None before the first name."""
    tidied = [_tidied(line) for line in lines]
    names = [_named_in(line, above) for above, line in zip(["", *tidied], tidied, strict=False)]
    if not any(names):  # In a chat with times, a word before a colon is only part of a message.
        names = [match["name"] if match else None for match in map(_NAME_AND_COLON.match, tidied)]
    senders: list[str | None] = []
    sender = None
    for name in names:
        sender = name.strip(" ~") if name else sender  # WhatsApp marks a stranger with a tilde.
        senders.append(sender or None)
    return senders


def _tidied(line: str) -> str:
    line = _DIRECTION_MARK.sub("", line[:_LONGEST_HEADING]).replace("\t", "  ")
    line = regex.sub(r"[\s\p{Control}]", " ", line)
    return unicodedata.normalize("NFC", line).rstrip()


def _named_in(line: str, above: str) -> str | None:
    if _TIME_UNDER_NAME.fullmatch(line):
        match = _NAME_ALONE.fullmatch(above)
    else:
        match = next(filter(None, (heading.match(line.lstrip()) for heading in _HEADINGS)), None)
    return match["name"] if match else None
