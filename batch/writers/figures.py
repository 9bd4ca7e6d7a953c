"""Numbers as they are shown to people, on a page or in a terminal. None and NaN are blank."""

from math import isnan

from batch.model.results import points_text


def figure(value: float | None, decimals: int = 0) -> str:
    """To so many decimals. With none, a number that is not whole still gets one."""
    if value is None or isnan(value):
        return ""
    if decimals == 0 and not float(value).is_integer():
        decimals = 1
    return f"{value:.{decimals}f}"


def signed(value: float | None, decimals: int = 1) -> str:
    """With a plus or a minus, unless it rounds to 0."""
    if value is None or isnan(value):
        return ""
    if round(value, decimals) == 0:
        return f"{0:.{decimals}f}"
    return f"{value:+.{decimals}f}"


def points(value: float | None) -> str:
    """A score, as in 2½."""
    if value is None or isnan(value):
        return ""
    return points_text(value)


def k_figure(value: float | None) -> str:
    """With the decimals that a reader needs to check a game's change."""
    if value is None or float(value).is_integer():
        return figure(value)
    return figure(value, 2)
