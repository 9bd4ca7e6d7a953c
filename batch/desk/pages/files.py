"""A book's files: adding events, saying how to read one, and opening the sheets and the site."""

from contextlib import suppress
from pathlib import Path, PurePosixPath

from flask import Blueprint, abort, g, redirect, render_template, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue
from werkzeug.security import safe_join

from batch.desk.cards import READING_OPTIONS
from batch.desk.forms import Fields
from batch.desk.uploads import Tray
from batch.desk.visit import visit
from batch.desk.waiting import takes_work, with_uploads
from batch.desk.wording import option_words
from batch.model.answers import Option
from batch.model.book_paths import short_event_path
from batch.model.findings import InputError, OptionError, count, some

_WRITTEN_FOLDERS = ("reports", "published")

pages = Blueprint("files", __name__)


def back_home(*sentences: str) -> ResponseReturnValue:
    """Go to the book's first page, which then says what was done."""
    return redirect(url_for("book.home", notice=visit().keep_notice(*sentences)), 303)


def _files_read() -> set[str] | None:
    """Read what is new into the book's cache. Returns the names under events/, if the book can be read."""
    with suppress(InputError):  # The first page shows the errors.
        g.book.run(write="none", progress=g.progress)
    with suppress(InputError):
        return {short_event_path(file) for file in g.book.survey(progress=g.progress).files}
    return None


@pages.post("/add")
@with_uploads
@takes_work
def add(tray: Tray) -> ResponseReturnValue:
    if not tray.events:
        raise OptionError("There was nothing to add. Choose a file, or paste the games.")
    contents = {path.name: path.read_bytes() for path in tray.events}
    in_doubt = g.book.clashes(contents)
    # The page of clashes has a field for each, named after the file.
    replacing = {name: request.form[f"/{name}"] for name in in_doubt if f"/{name}" in request.form}
    if replacing.keys() != in_doubt.keys():
        return render_template("clash.html", tray=tray, clashes=in_doubt), 409
    names: list[str] = g.book.add_events(contents, replacing)
    replaced = [name for name in names if name in replacing.values()]
    added = [name for name in names if name not in replaced]
    sentences = [f"Added {count(len(added), 'file')}: {some(added)}."] if added else []
    sentences += [f"Replaced {name}." for name in replaced]
    read = _files_read()
    if read is not None and (passed_over := [name for name in names if name not in read]):
        sentences.append(
            f"A book passes over notes, elobatch's own sheets and what its settings ignore, "
            f"so nothing is rated from {some(passed_over)}."
        )
    return back_home(*sentences)


@pages.post("/opening-list")
@with_uploads
@takes_work
def set_opening_list(tray: Tray) -> ResponseReturnValue:
    if not tray.ratings:
        raise OptionError("Choose the file that holds the list.")
    g.book.set_opening_list(tray.list_name, tray.ratings.read_bytes())
    return back_home(f"{tray.list_name} is now the opening list.")


@pages.post("/reading")
@takes_work
def set_reading() -> ResponseReturnValue:
    file = request.form["file"]
    options = [Option(*pair) for pair in Fields(request.form).pairs if pair[0] in READING_OPTIONS]
    if not options:
        raise OptionError("Nothing was chosen.")
    for option in options:
        g.book.set_file_option(file, option)
    return back_home(f"For {file}: {some(map(option_words, options))}. The Events page can take this back.")


@pages.post("/reading/forget")
@takes_work
def forget_reading() -> ResponseReturnValue:
    g.book.forget_file_options(request.form["file"])
    return back_home(f"{request.form['file']} is read without your choices again.")


@pages.post("/sheets")
@takes_work
def write_sheets() -> ResponseReturnValue:
    """Bring reports/ up to date, and go to a period's sheets, or with no period to the site."""
    period = request.form.get("period")
    figures = g.book.run(period, progress=g.progress)
    if not figures.written:
        raise OptionError("The book has no games yet. Add the results first.")
    target = f"reports/{figures.period}" if period else "reports/site/index.html"
    return redirect(url_for("files.written", name=target), 303)


@pages.get("/files/<path:name>")
def written(name: str) -> ResponseReturnValue:
    """A file that elobatch has written, or the sheets in a period's folder."""
    parts = PurePosixPath(name).parts
    joined = safe_join(str(g.book.folder), name)
    if not joined or parts[0] not in _WRITTEN_FOLDERS or any(part.startswith(".") for part in parts):
        abort(404)
    folder = Path(joined)
    if not folder.is_dir():
        return send_from_directory(g.book.folder, name)
    paths = [*folder.glob("[!.]*.*"), *folder.glob("public/*.*")]
    names = sorted(path.relative_to(folder).as_posix() for path in paths)
    return render_template("sheets.html", name=name.rstrip("/"), folder=folder, names=names)
