"""The rich console that the commands draw on. Import it where it is used, as rich loads slowly."""

from collections.abc import Iterable

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from wordlekit.support.wording import printable


class PrintableConsole(Console):
    """Escapes the control characters in any text. Its own colours and cursor moves are kept."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else Segment(printable(segment.text), segment.style)
