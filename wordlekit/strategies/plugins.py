"""Finds users' strategies, in their files and in installed packages."""

import functools
import hashlib
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from wordlekit.strategies.guard import foreign_code
from wordlekit.support.errors import StrategyError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "wordlekit.strategies"


def installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}


def from_entry_point(name: str) -> Callable[..., Any]:
    with foreign_code(f"The installed strategy '{name}'"):
        found: Callable[..., Any] = installed()[name].load()
    if not callable(found):
        raise StrategyError(f"The entry point '{name}' is not a class. Point it at one.")
    return found


def from_file(spec: str) -> Callable[..., Any]:
    """The class that `file.py:Class` names. This runs the file."""
    file, _, name = spec.rpartition(":")
    if spec.endswith(".py") or not (file and name):
        raise StrategyError(f"{spec!r} must name a file and a class, as in mine.py:Mine.")
    try:
        path = Path(file).expanduser().resolve()
        source = path.read_bytes()
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StrategyError(f"Cannot read the strategy file {file}: {cause}.") from error
    members = vars(_run_file(path, source))
    if callable(members.get(name)):
        found: Callable[..., Any] = members[name]
        return found
    offered = [key for key, it in members.items() if isinstance(it, type) and hasattr(it, "choose")]
    raise StrategyError(
        f"{file} has no class {name!r}. "
        + (f"It has {', '.join(offered)}." if offered else "Write one with a choose method.")
    )


@functools.cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Run the file once for each version of its text."""
    name = "wordlekit_user_" + hashlib.sha256(bytes(path)).hexdigest()[:12]
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up there.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # As a script may, it may import its neighbours.
    with foreign_code(f"The strategy file {path.name}"):
        exec(compile(source, str(path), "exec"), vars(module))
    return module
