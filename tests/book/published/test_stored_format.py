"""What stored books and lists depend on, pinned to the values of format 1.

A failure here means that a book or a list made earlier would no longer open as it did. Mend the code, and
never the value.
"""

import gzip
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from batch.book.folder.digest import digest
from batch.identity.ids import IdScheme, person_key
from batch.model.arrays import row_hash
from batch.model.names import fold, fold_all, word_key, word_keys
from batch.model.results import Status
from batch.repeats.fingerprints import game_fingerprints, text_fingerprints


def test_the_digest():
    assert digest(b"bytes", "text", ("a", 1, None)) == "e2ea02897ff69f0d71c78f002e7aa8d7"
    arrays = np.array([1, 2], "<i8"), np.array(["a", "é"], object), np.array(["b"])
    assert digest(*arrays) == "4ac7211d65c90de848195cf06a2e40b5"


def test_the_hash_of_a_row():
    assert row_hash(np.array([0, 1, -1])).tolist() == [
        16294208416658607535,
        10451216379200822465,
        16490336266968443936,
    ]
    assert row_hash(np.array([7, 8]), np.array([True, False])).tolist() == [
        2875738036014693257,
        4918744596714539366,
    ]


def test_the_fingerprints_of_names_and_games():
    assert text_fingerprints(["ames jo", "é"]).tolist() == [1456327392, 235179326]
    players = np.array([[11, 22, 11], [22, 11, 22]])
    points = np.array([[1, 0, 0.5], [0, 1, 0.5]])
    assert game_fingerprints(players, points).tolist() == [
        13195439090924082014,
        13195439090924082014,
        17731110501364156492,
    ]


@pytest.mark.parametrize(
    ("name", "folded", "by_words"),
    [
        ("Ames, Jo", "amesjo", "ames jo"),
        ("Zoë Ødegård", "zoeodegard", "odegard zoe"),
        ("Wałęsa, Lech", "walesalech", "lech walesa"),
        ("O’Tierney-Weiß, Seán", "otierneyweisssean", "otierney sean weiss"),
        ("Иванов Пётр", "ивановпётр", "иванов пётр"),
        ("李 伟", "李伟", "伟 李"),
        ("?", "?", "?"),
    ],
)
def test_the_keys_of_a_name(name, folded, by_words):
    assert [fold(name)] == fold_all([name]) == [folded]
    assert [word_key(name)] == word_keys([name]) == [by_words]


def test_the_id_that_a_newcomer_gets():
    assert person_key("Jo Ames", "Oak Field") == "ames jo|oakfield"
    assert IdScheme().derived(person_key("Jo Ames")) == "N-CDCAE0"


def test_the_numbers_of_the_statuses():
    names = ["PLAYED", "FORFEIT", "BYE", "PENDING", "NOT_RATED", "ABSENT", "INVALID"]
    assert [Status[name] for name in names] == [0, 1, 2, 3, 4, 5, 6]


def test_the_last_event_of_a_list(elobatch, write):
    write("event.csv", "white,black,result", "Jo Ames,Al Bose,1-0", "Al Bose,Di Cole,1/2")
    elobatch("rate", "event.csv", "--write", "csv", "--out", "out")
    assert Path("out/ratings.csv").read_text("utf-8").count("E-D62ABC85") == 3


def record_of(period):
    folder = Path("book/published", period, "record")
    return {name: json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("record", "inputs")}


def block(name):
    with np.load(next(Path("book/published").rglob(name))) as stored:
        return dict(stored)


def test_publishing_again_stores_what_format_1_stored(root, elobatch):
    """The fixture's February was published from these very inputs, less one event that came later."""
    shutil.copytree(root / "tests" / "fixtures" / "book-format-1", "book")
    elobatch("book", "publish", "book", "2026-02", "--revise")
    then, now = record_of("2026-02"), record_of("2026-02-r2")
    assert now["record"].keys() >= then["record"].keys()
    assert now["inputs"]["settings"].items() >= then["inputs"]["settings"].items()
    assert now["inputs"]["files"].items() >= then["inputs"]["files"].items()
    for new, old in zip(now["inputs"]["decisions"], then["inputs"]["decisions"], strict=True):
        assert new.items() >= old.items()
    names = [(then["record"][key], now["record"][key]) for key in ("opening", "closing")]
    names += [(name, now["record"]["games"][period]) for period, name in then["record"]["games"].items()]
    for old, new in names:
        for field, values in block(old).items():
            np.testing.assert_array_equal(block(new)[field], values, field)


def test_the_frozen_tables_keep_their_names(root, elobatch):
    shutil.copytree(root / "tests" / "fixtures" / "book-format-1", "book")
    elobatch("book", "publish", "book", "2026-03")
    frozen = json.loads(gzip.decompress(Path("book/published/2026-03/record/tables.json.gz").read_bytes()))
    tables = {"about", "findings", "changes", "ratings", "people", "games", "events", "statements"}
    about = {"title", "period", "day", "rules", "disclaimer", "summary", "games", "decimals"}
    assert frozen.keys() >= tables
    assert frozen["about"].keys() >= about


def test_the_fingerprint_of_a_player_on_the_opening_list(elobatch, write):
    """Every column has a value of its own, so that their order and their members both count."""
    header = "name,rating,games,k,peak,floor,start_rating,standard_rating,birth_date"
    cells = "Jo Ames,1900,31,24,1950,1400,1300,1880,1990-05-17"
    write("uscf.csv", f"{header},wins,draws,events,history,guest", f"{cells},11,7,5,wins,yes")
    write("glicko2.csv", f"{header},rd,volatility", f"{cells},80,0.05")
    write("fide.csv", "name,rating,pool", "Jo Ames,,2025-12: 1.5/3 v 1650")
    found = []
    for rules in ("uscf", "glicko2", "fide"):
        elobatch("book", "init", rules, "--ratings", f"{rules}.csv", "--rules", rules)
        elobatch("book", "publish", rules, "2026-01")
        record = Path(rules, "published/2026-01/record")
        with np.load(record / json.loads((record / "record.json").read_text("utf-8"))["opening"]) as opening:
            found += opening["marks"].tolist()
    assert found == [13076320696278288053, 5151179462647031484, 9775321337221356513]
