"""Elo with K 20 as one would script it, with no checks.

python -m benchmarks.bare games|files|outputs PATH...
"""

import csv
import sys
from pathlib import Path

import pandas as pd

WHITE_SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
CELL_SCORES = {"1": 1.0, "½": 0.5, "0": 0.0}


def _change(score: pd.Series, own: pd.Series, opponent: pd.Series) -> pd.Series:
    return 20 * (score - 1 / (1 + 10 ** ((opponent - own) / 400)))


def _rated(games_file: str, list_file: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    played = pd.read_csv(games_file)
    players = pd.read_csv(list_file, index_col="name")
    white, black = (played[side].map(players["rating"]) for side in ("white", "black"))
    played["change"] = _change(played["result"].map(WHITE_SCORES), white, black)
    as_white, as_black = (played.groupby(side)["change"].sum() for side in ("white", "black"))
    players["change"] = as_white.sub(as_black, fill_value=0)
    players["new_rating"] = (players["rating"] + players["change"]).round()
    return played, players


def games(games_file: str, list_file: str) -> None:
    """Print the changes from a list of games."""
    _, players = _rated(games_file, list_file)
    players.dropna().to_csv(sys.stdout)


def outputs(games_file: str, list_file: str, folder: str) -> None:
    """Write the games and the players as CSV, and the list and the changes as a workbook."""
    played, players = _rated(games_file, list_file)
    played.to_csv(Path(folder, "bare-games.csv"))
    players.to_csv(Path(folder, "bare-players.csv"))
    with pd.ExcelWriter(Path(folder, "bare.xlsx"), engine="openpyxl") as workbook:
        players[["id", "new_rating"]].to_excel(workbook, sheet_name="List")
        players.to_excel(workbook, sheet_name="Changes")


def files(folder: str) -> None:
    """Print the changes from a folder of crosstables, whose cells are like 12w1."""
    sides = []
    for path in Path(folder).iterdir():
        _, _, *rows = csv.reader(path.read_text("utf-8").splitlines())
        ratings = {number: int(rating) for number, _, rating, *_ in rows}
        for number, name, _, *cells in rows:
            sides += [(name, CELL_SCORES[cell[-1]], ratings[number], ratings[cell[:-2]]) for cell in cells]
    table = pd.DataFrame(sides, columns=["name", "score", "own", "opponent"])
    table["change"] = _change(table["score"], table["own"], table["opponent"])
    table.groupby("name")["change"].sum().to_csv(sys.stdout)


if __name__ == "__main__":
    {"games": games, "outputs": outputs, "files": files}[sys.argv[1]](*sys.argv[2:])
