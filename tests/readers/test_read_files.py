import pytest

import batch
from batch.readers import read_files as many
from batch.readers.options import Hints


def jobs(write, files):
    paths = [
        write(f"{number}.csv", "white,black,result", f"White {number},Black,1-0") for number in range(files)
    ]
    return [(path, path.name, Hints()) for path in paths]


@pytest.mark.parametrize(
    ("files", "processes", "read_here"), [(1000, "2", 1000), (1001, "2", 0), (1001, "1", 1001)]
)
def test_other_processes_read_more_than_1000_files(write, monkeypatch, files, processes, read_here):
    monkeypatch.setenv("ELOBATCH_PROCESSES", processes)
    calls = []
    read_events = many.read_events
    monkeypatch.setattr(many, "read_events", lambda *given: calls.append(given) or read_events(*given))
    parts = many.read_files(jobs(write, files))
    whites = [part.entries.name[part.games.entry[0, 0]] for part in parts]
    assert whites == [f"White {number}" for number in range(files)]
    assert len(calls) == read_here


def test_the_limit_on_games_is_for_the_whole_run(write, monkeypatch):
    monkeypatch.setattr(many, "MOST_GAMES", 3)
    assert len(many.read_files(jobs(write, 3))) == 3
    with pytest.raises(batch.InputError, match="limit"):
        many.read_files(jobs(write, 4))
