"""Rating a few games against a short list, to see who is who."""

import pandas as pd

import batch

CLUB = {"Jo Ames": 1900, "Al Bose": 1800, "Di Cole": 1700, "Ed Dunn": 1600}


def listed(ratings=CLUB):
    return pd.DataFrame({"name": list(ratings), "rating": list(ratings.values())})


def warnings(*arguments):
    codes = batch.check(*arguments).query("level != 'note'").code.tolist()
    return [code for code in codes if code not in ("nobody-rated", "not-on-list", "rating-differs")]


def against_bose(*names):
    return pd.DataFrame({"white": names, "black": "Al Bose", "result": "1-0"})
