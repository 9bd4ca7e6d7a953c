"""`elobatch calc`."""

import json
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from batch.cli.options import rule_options, together
from batch.cli.terminal import Align, say, show_table
from batch.model.results import Status, parse_result
from batch.writers.figures import signed

if TYPE_CHECKING:
    from batch.calculators import Answer
    from batch.rules.system import Rules


class _Number(click.ParamType):  # type: ignore[type-arg]
    """A number within limits, which may be typed with a decimal comma or with ½."""

    def __init__(self, name: str, low: float, high: float, step: float = 0) -> None:
        self.name = name
        self.low = low
        self.high = high
        self.step = step

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            number = float(str(value).replace("½", ".5").replace(",", "."))
        except ValueError:
            self.fail(f"{value!r} is not a number.", param, ctx)
        if not self.low <= number <= self.high:
            self.fail(f"{value} is not a {self.name} from {self.low:g} to {self.high:g}.", param, ctx)
        if self.step and number % self.step:
            self.fail(f"{value} is not a multiple of {self.step:g}.", param, ctx)
        return number


RATING = _Number("rating", 10, 4000)
GAMES = _Number("count", 0, 1_000_000, 1)
DEVIATION = _Number("deviation", 1, 1000)

#: For the figures that are not shown with two decimals.
_DECIMALS = {"expected": 4, "volatility": 6}
_WHEN_MISSING = {"score": "out of reach", "new_rating": "unrated"}


def _score(text: str) -> float:
    result = parse_result(text)
    if result is None or result.status != Status.PLAYED:
        raise click.UsageError(
            f"{text!r} is not the result of a game. Write win, draw or loss, or 1, 0.5 or 0."
        )
    return result.points


_common = together(
    rule_options(),
    click.option("--steps", is_flag=True, help="Show the arithmetic."),
    click.option(
        "--format", "style", type=click.Choice(["table", "json"]), default="table", help="Default: table."
    ),
)
_player_options = together(
    click.argument("rating", type=RATING),
    _common,
    click.option(
        "--career-games", type=GAMES, help="The games behind the rating. Default: an established player."
    ),
    click.option("--born", type=_Number("year", 1800, 2200, 1), help="The year of birth. It needs --date."),
    click.option("--rd", type=DEVIATION, help="Glicko-2: the player's deviation."),
    click.option("--opponent-rd", type=DEVIATION, help="Glicko-2: the opponents' deviation."),
    click.option("--date", metavar="YYYY-MM-DD", help="Use the rules of this day. Default: the newest."),
)


def _rules(options: dict[str, Any]) -> "Rules":
    from batch.rules.load import load_rules

    return load_rules(options["rules"], options["mode"], options["k"], options["settings"])


def _calculate(calculator: Callable[..., "Answer"], options: dict[str, Any], *arguments: object) -> None:
    """Show the answer for the rules, the player and the day that the options give."""
    from batch.calculators import Player
    from batch.model.days import UNDATED, day_of

    if options["born"] and not options["date"]:
        raise click.UsageError("--born needs --date, to give an age.")
    rules = _rules(options)
    if (options["rd"] or options["opponent_rd"]) and not rules.system.has_deviation:
        raise click.UsageError("Only Glicko-2 has deviations. Add --rules glicko2.")

    def number(name: str) -> float:
        return math.nan if options[name] is None else float(options[name])

    player = Player(
        rating=options["rating"],
        games=number("career_games"),
        birth_year=number("born"),
        rd=number("rd"),
        opponent_rd=number("opponent_rd"),
    )
    day = day_of(options["date"]) if options["date"] else UNDATED
    _show(calculator(rules, player, *arguments, day), options, str(rules))


def _plain(value: Any) -> Any:
    """The figures as Python's own numbers, to six decimals, with None for those that are unknown."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if value is None or math.isnan(value):
        return None
    number = round(float(value), 6)
    return int(number) if number.is_integer() else number


def _text(name: str, value: float | None) -> str:
    if value is None:
        return _WHEN_MISSING.get(name, "none")
    if name == "change":
        return signed(value, 2)
    return f"{round(value, _DECIMALS.get(name, 2)):.10g}"


def _show(answer: "Answer", options: dict[str, Any], rules: str = "") -> None:
    figures = _plain(answer.figures)
    if options["style"] == "json":
        if rules:
            figures["rules"] = rules
        if options["steps"]:
            figures["steps"] = answer.steps
        click.echo(json.dumps(figures, indent=1))
        return
    if options["steps"]:
        for step in answer.steps:
            say(step)
    if "scores" in figures:
        _show_scores(figures["scores"])
        say(f"score needed: {_text('score', figures['score'])}", bold=True)
    else:
        for name, value in figures.items():
            if value is not None or name != "k":
                say(f"{name.replace('_', ' ')}: {_text(name, value)}", bold=True)
    if rules:
        say(f"Under {rules}. This is not a federation's official figure.", err=True)


def _show_scores(scores: list[dict[str, float | None]]) -> None:
    """What each possible score would bring."""
    columns = [
        (name.replace("_", " "), Align.SIGNED if name == "change" else Align.RIGHT) for name in scores[0]
    ]
    show_table(columns, [[_text(name, value) for name, value in row.items()] for row in scores])


@click.group()
def calc() -> None:
    """Work out one player's figures, with no files."""


@calc.command()
@_player_options
@click.argument("opponent", type=RATING)
@click.argument("result")
def game(opponent: float, result: str, **options: Any) -> None:
    """The change from one game: calc game 1200 1300 win"""
    from batch import calculators

    _calculate(calculators.game, options, opponent, _score(result))


@calc.command()
@_player_options
@click.argument("games", nargs=-1, required=True, metavar="OPPONENT:RESULT...")
def series(games: tuple[str, ...], **options: Any) -> None:
    """The change from several games: calc series 1600 1750:win 1500:0.5"""
    from batch import calculators

    if bad := [text for text in games if ":" not in text]:
        raise click.UsageError(f"{bad[0]!r} has no result. Write each game as in 1750:win.")
    opponents = [RATING.convert(text.partition(":")[0], None, None) for text in games]
    scores = [_score(text.partition(":")[2]) for text in games]
    _calculate(calculators.series, options, opponents, scores)


@calc.command()
@_player_options
@click.argument("opponent", type=RATING)
def expected(opponent: float, **options: Any) -> None:
    """The expected score: calc expected 1600 1750"""
    from batch import calculators

    _calculate(calculators.expected, options, opponent)


@calc.command()
@click.option("--average", type=RATING, required=True, help="The opponents' average rating.")
@click.option("--games", type=_Number("count", 1, 1_000_000, 1), required=True, help="The games played.")
@click.option("--score", type=_Number("score", 0, 1_000_000, 0.5), required=True, help="The points scored.")
@click.option(
    "--method",
    type=click.Choice(["table", "linear", "logistic"]),
    default="table",
    help="Default: FIDE's table.",
)
@_common
def performance(average: float, games: float, score: float, method: str, **options: Any) -> None:
    """A performance rating: calc performance --average 2000 --games 9 --score 6"""
    from batch import calculators

    _rules(options)  # no figure depends on them, but a mistyped one is refused
    _show(calculators.performance(average, int(games), score, method), options)


@calc.command()
@_player_options
@click.argument("opponents", nargs=-1, required=True, type=RATING)
@click.option("--gain", type=_Number("gain", -4000, 4000), help="The rating points to gain.")
@click.option("--performance", "aim", type=RATING, help="The performance to reach.")
def target(opponents: tuple[float, ...], gain: float | None, aim: float | None, **options: Any) -> None:
    """The least score that reaches a goal: calc target 1600 1750 1700 --gain 10"""
    from batch import calculators

    if (gain is None) == (aim is None):
        raise click.UsageError("Give either --gain or --performance.")
    key = "performance" if aim else "change"
    goal = aim or gain or 0
    _calculate(calculators.target, options, opponents, key, goal)
