import datetime

import pandas as pd
import pytest

import batch

GAMES = pd.DataFrame({"white": ["Ames"], "black": ["Bose"], "result": [1.0]})
LIST = pd.DataFrame({"name": ["Ames", "Bose"], "rating": [1200, 1300]})
GAIN = 32 * (1 - 1 / (1 + 10 ** (100 / 400)))


def test_the_api_is_small_and_all_there():
    assert sorted(batch.__all__) == ["Book", "InputError", "Result", "backtest", "check", "compare", "rate"]
    assert all(callable(getattr(batch, name)) for name in batch.__all__)


def test_frames_in_and_frames_out():
    result = batch.rate(GAMES, LIST, k=32)
    assert result.changes.set_index("name").change.to_dict() == pytest.approx({"Ames": GAIN, "Bose": -GAIN})
    assert result.ratings.set_index("name").rating.to_dict() == {"Ames": 1220, "Bose": 1280}
    assert result.games.white_change.tolist() == pytest.approx([GAIN])
    assert result.explain("ames").change.sum() == pytest.approx(20)


def test_a_list_may_be_indexed_by_name():
    assert batch.rate(GAMES, LIST.set_index("name"), k=32).changes.new_rating.tolist() == [1280, 1220]


def test_a_results_list_opens_the_next_period():
    first = batch.rate(GAMES, LIST, k=32, date=datetime.date(2026, 1, 5))
    second = batch.rate(GAMES.assign(result="draw", date=pd.Timestamp("2026-02-02")), first.ratings)
    assert second.changes.old_rating.tolist() == [1280, 1220]
    assert second.ratings.id.tolist() == first.ratings.id.tolist()
    assert second.ratings.last_played.tolist() == [pd.Timestamp("2026-02-02")] * 2


def test_changing_a_frame_does_not_change_what_is_written(tmp_path):
    result = batch.rate(GAMES, LIST, k=32)
    changes = result.changes
    changes["new_rating"] = 0
    assert tmp_path / "changes.csv" in result.write(tmp_path, ["csv"])
    assert pd.read_csv(tmp_path / "changes.csv").new_rating.tolist() == [1280, 1220]


def test_errors_are_raised_by_rate_and_listed_by_check():
    bad = GAMES.assign(result="2-0")
    with pytest.raises(batch.InputError, match="DataFrame 1, C2") as refused:
        batch.rate(bad)
    assert refused.value.findings[0].code == "bad-result"
    assert batch.check(bad).query("level == 'error'").cell.tolist() == ["C2"]


@pytest.mark.parametrize("options", [{"k": -1}, {"mode": "fast"}, {"period": "March"}, {"rules": "fido"}])
def test_a_bad_option_is_a_value_error(options):
    with pytest.raises(ValueError, match=str(*options.values())):
        batch.rate(GAMES, **options)


def test_an_unknown_option_is_refused():
    with pytest.raises(TypeError, match="perod"):
        batch.rate(GAMES, perod="2026-01")


def test_a_refused_run_has_no_notes_about_its_ratings():
    games = pd.DataFrame({"white": ["Ames", "Cole"], "black": ["Bose", "Dunn"], "result": ["1-0", "2-1"]})
    assert batch.check(games).level.tolist() == ["error", "warning"]


def test_a_table_with_only_a_header_has_no_games():
    empty = pd.DataFrame(columns=["date", "white", "black", "result"])
    assert batch.check(empty).query("level == 'error'").code.tolist() == ["no-games"]
