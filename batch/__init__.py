"""elobatch: chess crosstables in, updated ratings out.

The public API is `__all__`, and it loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from batch.model.findings import InputError

if TYPE_CHECKING:
    from batch.api import Result, backtest, check, compare, rate
    from batch.book.api import Book
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'batch' has no attribute {name!r}")
        return getattr(import_module("batch.book.api" if name == "Book" else "batch.api"), name)


__all__ = ["Book", "InputError", "Result", "backtest", "check", "compare", "rate"]
