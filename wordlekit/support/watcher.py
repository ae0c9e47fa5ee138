"""How long work tells its caller what it is doing."""


class Watcher:
    """Hears nothing. Subclass it to show progress."""

    def notice(self, message: str) -> None:
        """Something that the user should be told once."""

    def progress(self, done: float, total: float) -> None:
        """`done` of `total` units of work are finished."""


SILENT = Watcher()
