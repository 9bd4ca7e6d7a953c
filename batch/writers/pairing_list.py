"""Two more forms of the rating list: one for pairing programs to import, and one for the public."""

from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

import numpy as np
import pandas as pd

from batch.report.public import public_list
from batch.report.report import Report
from batch.rules.arithmetic import half_up
from batch.writers.atomic import Writer
from batch.writers.csv_json import write_csv
from batch.writers.formats import Contents


def pairing_list(report: Report) -> pd.DataFrame:
    """In the shape that Swiss-Manager imports. Birthday is only the year."""
    ratings, people = report.ratings, report.people
    columns = {
        "ID_No": ratings["id"],
        "Name": ratings["name"],
        "Sex": people["sex"],
        "Fed": people["federation"],
        "ClubName": people["club"],
        "Birthday": people["birth_year"],
        "Rtg_Nat": np.nan_to_num(half_up(ratings["rating"].to_numpy())),
        "Fide_No": ratings.get("fide_id", ""),
        "Rtg_Int": people["fide_rating"],
    }
    frame = pd.DataFrame(columns)
    return frame[people["status"] != "guest"]


def fits_a_sheet(report: Report) -> bool:
    from batch.writers.excel.workbook import MOST_ROWS

    return len(pairing_list(report)) <= MOST_ROWS


def write_as_csv(contents: Contents, file: BinaryIO) -> None:
    write_csv(pairing_list(contents.report), file)


def write_as_workbook(contents: Contents, file: BinaryIO) -> None:
    from batch.writers.excel.workbook import write_sheets

    write_sheets({"Players": pairing_list(contents.report)}, contents.report.about, file)


def pairing_files(report: Report) -> dict[str, Writer]:
    from batch.writers.excel.workbook import MOST_ROWS, write_sheets

    frame = pairing_list(report)
    files: dict[str, Writer] = {"pairing-list.csv": partial(write_csv, frame)}
    if len(frame) <= MOST_ROWS:
        files["pairing-list.xlsx"] = partial(write_sheets, {"Players": frame}, report.about)
    return files


def public_csv(report: Report, public_columns: Sequence[str]) -> Writer:
    return partial(write_csv, public_list(report, public_columns))
