"""Numbers as they are shown to people, on a page or in a terminal."""

from batch.model.results import points_text


def figure(value: float | None, decimals: int = 0) -> str:
    """Whole where it is whole, else with at least one decimal."""
    if value is None or value != value:
        return ""
    return f"{value:.0f}" if float(value).is_integer() and not decimals else f"{value:.{decimals or 1}f}"


def signed(value: float | None, decimals: int = 1) -> str:
    if value is None or value != value:
        return ""
    return f"{value:+.{decimals}f}" if round(value, decimals) else f"{0:.{decimals}f}"


def points(value: float | None) -> str:
    return "" if value is None or value != value else points_text(value)


def k_figure(value: float | None) -> str:
    """With the decimals that a reader needs to check a game's change."""
    return figure(value, 0 if value is None or float(value).is_integer() else 2)
