"""What the kernels' source files say, found without importing them, since that imports Numba."""

import functools
import re
from pathlib import Path

_ROOT = Path(__file__).parents[4]
_KERNELS = Path(__file__).parents[1]
_ENTRY_POINT = re.compile(r"^@entry_point\ndef (\w+)", re.MULTILINE)
_IMPORT = re.compile(r"from (wordlekit[\w.]*) import (\([^)]*\)|.*)")


@functools.cache
def entry_points() -> dict[str, str]:
    """The module of each entry point."""
    modules = (f"wordlekit.search.kernels.{path.stem}" for path in _KERNELS.glob("*.py"))
    return {name: module for module in modules for name in _ENTRY_POINT.findall(_text(module))}


def texts_behind(*modules: str) -> dict[str, str]:
    """The text of some modules, and of all of wordlekit's that they import, however indirectly."""
    texts: dict[str, str] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        if module not in texts:
            texts[module] = _text(module)
            waiting += _imports(module)
    return dict(sorted(texts.items()))


def edited(texts: dict[str, str]) -> bool:
    """Whether a file has changed since this process first read it."""
    return any(_read(module) != text for module, text in texts.items())


@functools.cache
def _imports(module: str) -> list[str]:
    found = []
    for source, names in _IMPORT.findall(_text(module)):
        found.append(source)
        if _path(source).is_dir():  # The names may be modules.
            inner = (f"{source}.{name}" for name in re.findall(r"\w+", names))
            found += [name for name in inner if name.islower() and _text(name)]
    return found


def _path(module: str) -> Path:
    return _ROOT.joinpath(*module.split("."))


def _read(module: str) -> str:
    path = _path(module)
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return file.read_text("utf-8") if file.is_file() else ""


_text = functools.cache(_read)
