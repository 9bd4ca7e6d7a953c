import concurrent.futures

import pytest

import batch
from batch.readers import read_files as many
from batch.readers.options import Hints


@pytest.fixture
def jobs(write, monkeypatch):
    monkeypatch.setattr(many, "SAMPLE_SECONDS", 0)
    monkeypatch.setattr(many, "WORTH_SECONDS", 0)
    monkeypatch.setenv("ELOBATCH_PROCESSES", "2")
    paths = [write(f"{at:02}.csv", "white,black,result", f"White {at},Black,1-0") for at in range(40)]
    return [(path, path.name, Hints()) for path in paths]


def whites(parts):
    return [part.entries.name[part.games.entry[0, 0]] for part in parts]


def test_several_processes_read_the_same_as_one(jobs, monkeypatch):
    futures, submit = [], concurrent.futures.ProcessPoolExecutor.submit

    def submit_and_wait(*arguments):
        futures.append(submit(*arguments))
        concurrent.futures.wait(futures[:1])
        return futures[-1]

    monkeypatch.setattr(concurrent.futures.ProcessPoolExecutor, "submit", submit_and_wait)
    assert whites(many.read_files(jobs)) == [f"White {at}" for at in range(40)]
    assert whites(futures[0].result())[0] == "White 2"


def test_a_system_with_no_processes_still_reads(jobs, monkeypatch):
    def refuse(*_):
        raise OSError

    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", refuse)
    assert whites(many.read_files(jobs)) == [f"White {at}" for at in range(40)]


def test_the_limit_on_games_is_for_the_whole_run(jobs, monkeypatch):
    monkeypatch.setenv("ELOBATCH_PROCESSES", "1")
    monkeypatch.setattr(many, "MOST_GAMES", 39)
    with pytest.raises(batch.InputError, match="limit"):
        many.read_files(jobs)
