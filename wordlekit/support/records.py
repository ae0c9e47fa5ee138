"""Results that are tables."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


class Records(ABC):
    """A result whose JSON is a list. It iterates over that list, which is all that pandas needs."""

    @abstractmethod
    def to_json(self) -> list[Json]: ...

    def __iter__(self) -> Iterator[Json]:
        return iter(self.to_json())

    def __len__(self) -> int:
        return len(self.to_json())

    def __getitem__(self, place: int) -> Json:
        return self.to_json()[place]


def rounded(figure: float | None, decimals: int = 4) -> float | None:
    return None if figure is None else round(figure, decimals)
