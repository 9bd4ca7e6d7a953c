"""Reading a book's folder, as far as the plan for a replay."""

from contextlib import suppress
from dataclasses import replace

from batch.book.decisions.log import read_log
from batch.book.folder.inputs import Inputs, read_inputs
from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published
from batch.book.replay.plan import Plan, make_plan
from batch.book.replay.replay import Replay, standard_plan
from batch.model.findings import InputError
from batch.readers.read_files import Progress


def open_inputs(book: BookFolder, progress: Progress | None = None, read_only: bool = False) -> Inputs:
    """The book's own files, and the players of its `standard_book`."""
    inputs = read_inputs(book, progress, read_only)
    if not book.settings.standard_book:
        return inputs
    standard = Replay(standard_plan(book, read_only))
    with suppress(InputError):  # The replay of this book reports that the other has errors.
        standard.to_the_end()
    return replace(inputs, standard_people=standard.state.rating_list.people)


def open_plan(book: BookFolder, progress: Progress | None = None, *, read_only: bool) -> Plan:
    """If `read_only`, neither this nor a replay of the plan writes to the cache."""
    plan = make_plan(book, open_inputs(book, progress, read_only), read_log(book), Published(book))
    return replace(plan, read_only=read_only)
