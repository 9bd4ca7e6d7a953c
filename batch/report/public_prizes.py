"""What the public may see of the prizes."""

import pandas as pd

from batch.model.findings import some
from batch.report.public import public_names
from batch.report.report import Report

_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def public_prizes(report: Report) -> pd.DataFrame:
    """The winners, each `placed` in words. An unlisted one keeps their id, which must not be shown."""
    prizes = report.prizes[report.prizes["unknown"] == ""]
    is_shared = prizes.duplicated(["event_number", "prize", "place"], keep=False)
    placed = prizes["place"].map(_ORDINALS).astype(object)
    return prizes.assign(
        name=public_names(report, prizes["id"], prizes["name"]),
        prize=prizes["prize"].map(lambda name: name[0].upper() + name[1:]),
        placed=placed.mask(is_shared, "joint " + placed),
    )


def open_claims(report: Report) -> dict[int, list[str]]:
    """By event number, a sentence on each prize that someone else might take."""
    claims = report.prizes[report.prizes["unknown"] != ""]
    claims = claims.assign(name=public_names(report, claims["id"], claims["name"]))
    by_prize = claims.groupby(["event_number", "prize", "unknown"], sort=False)["name"].agg(some)
    sentences: dict[int, list[str]] = {}
    for number, prize, unknown, names in by_prize.reset_index().itertuples(index=False):
        sentence = f"The prizes for {prize} may change, since the {unknown} of {names} is not known."
        sentences.setdefault(number, []).append(sentence)
    return sentences
