"""Where wordlekit's own files are, and how it writes without harming earlier ones."""

import contextlib
import os
from pathlib import Path

from wordlekit.support.errors import OutputError


def data_path(name: str) -> Path:
    """A file of `data/`, which lies inside an installed package and beside a checked-out one."""
    package = Path(__file__).parent.parent
    installed = package / "data"
    return (installed if installed.is_dir() else package.parent / "data") / name


def cache_folder() -> Path:
    """The folder for saved results and compiled code. It may not exist yet."""
    if chosen := os.environ.get("WORDLEKIT_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("wordlekit", appauthor=False)


def try_writing_in(folder: Path) -> None:
    """Raises `OSError` unless a file can be made there.

    `tempfile` will not do: on Windows, before Python 3.13, it retries a refusal for hours.
    """
    draft = _draft_in(folder)
    draft.touch(exist_ok=False)
    draft.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a fault leaves the old file or the new one, whole."""
    draft = _draft_in(path.parent)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror or error}. "
            "Choose a folder that you can write to and that has room."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".wordlekit-{os.urandom(6).hex()}.tmp"
