"""The rating list as pairing programs import it. Its CSV file is written without loading openpyxl."""

from typing import BinaryIO

import numpy as np
import pandas as pd

from batch.report.report import Report
from batch.rules.arithmetic import half_up
from batch.writers.csv_json import column_texts, write_csv
from batch.writers.excel.cells import MOST_ROWS
from batch.writers.formats import Contents


def pairing_list(report: Report) -> pd.DataFrame:
    """As Swiss-Manager imports it, with only members. Birthday is only the year, and unrated is 0."""
    ratings = report.ratings
    people = report.people
    columns = {
        "ID_No": ratings["id"],
        "Name": ratings["name"],
        "Sex": people["sex"],
        "Fed": people["federation"],
        "ClubName": people["club"],
        "Birthday": people["birth_year"],
        "Rtg_Nat": np.nan_to_num(half_up(ratings["rating"].to_numpy())),
        "Fide_No": people.get("fide_id", ratings.get("fide_id", "")),
        "Rtg_Int": people["fide_rating"],
    }
    players = pd.DataFrame(columns)[report.is_member]
    if report.main_list is None:
        return players
    # The other members would start on their main rating.
    members = pairing_list(report.main_list)
    parts = [players, members[~members["ID_No"].isin(ratings["id"])]]
    # A FIDE rating is a number under FIDE's rules, and text under others.
    players = pd.concat([part.assign(Rtg_Int=column_texts(part["Rtg_Int"])) for part in parts])
    return players.sort_values("Rtg_Nat", ascending=False, kind="stable")


def write_as_csv(contents: Contents, file: BinaryIO) -> None:
    write_csv(pairing_list(contents.report), file)


def fits_a_sheet(report: Report) -> bool:
    return len(pairing_list(report)) <= MOST_ROWS


def write_as_workbook(contents: Contents, file: BinaryIO) -> None:
    from batch.writers.excel.sheets import Sheet, write_sheets

    sheet = Sheet("Players", pairing_list(contents.report), as_typed=True)
    write_sheets([sheet], contents.report.about, file)
