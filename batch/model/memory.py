"""What a program that stays open keeps from one look at a book to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

_Value = TypeVar("_Value")


class Memory:
    """A key must say all that its value follows from. What one look does not ask for is forgotten."""

    def __init__(self) -> None:
        self._earlier: dict[Hashable, Any] = {}
        self._now: dict[Hashable, Any] = {}

    def start_look(self) -> None:
        self._earlier = self._now
        self._now = {}

    def recall(self, key: Hashable, work: Callable[[], _Value]) -> _Value:
        """The value that the last look had, or else that of the `work`. None is not kept."""
        value: _Value | None = self._earlier.get(key)
        value = work() if value is None else value
        self.keep(key, value)
        return value

    def keep(self, key: Hashable, value: object) -> None:
        self._now[key] = value
