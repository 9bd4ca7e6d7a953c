"""Bytes to text: the encoding, and the line ends."""

import codecs
import re

from batch.model.findings import Finding, Place, note, quoted, refusal
from batch.model.remedies import Option

_WIDE_UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
#: What Excel and the pairing programs write when they do not write Unicode.
_WINDOWS_CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "cp932", "gb18030")

_DECLARED_ENCODING = re.compile(rb"""<meta[ -;=-~]{1,200}?charset=["']?([\w-]{1,20})""", re.IGNORECASE)
_CONTROL_CODE = re.compile(rb"[\x00-\x08\x0e-\x19]")
#: The start of a file shows whether it is text.
_START_BYTES = 4000
#: Text may hold a few stray control codes: this many, and one more in every so many bytes.
_STRAY_CONTROL_CODES = 20
_BYTES_PER_CONTROL_CODE = 20
#: The note's sample word comes from this many characters.
_SAMPLE_SEARCHED = 1 << 20


def decode(data: bytes, encoding: str | None, place: Place, findings: list[Finding]) -> str:
    """The text, with \\n for every line end.

    `encoding` is for text that is not Unicode, since one --encoding serves all the files of a run.
    """
    text = _text(data.removeprefix(codecs.BOM_UTF8), encoding, place, findings)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "").lstrip("\ufeff").removesuffix("\x1a")


def _text(data: bytes, encoding: str | None, place: Place, findings: list[Finding]) -> str:
    utf8 = _as_utf8(data)
    # UTF-16 can pass for UTF-8, but for its zero bytes.
    is_plainly_utf8 = utf8 is not None and b"\0" not in data[:_START_BYTES]
    detected = "utf-8" if is_plainly_utf8 else _detect(data)
    if detected in _WIDE_UNICODE:
        return data.decode(detected, "replace")
    _check_is_text(data, place)
    if utf8 is not None:
        return utf8
    if encoding:
        return _as_told(data, encoding, place)
    if declared := _as_declared(data):
        return declared
    text = data.decode(detected, "replace")
    findings.append(encoding_note(detected, text, place))
    return text


def _as_utf8(data: bytes) -> str | None:
    try:
        return data.decode("utf-8")
    except UnicodeError:
        return None


def _as_declared(data: bytes) -> str | None:
    """A web page's text in the encoding that it names, unless it is not in that encoding."""
    declaration = _DECLARED_ENCODING.search(data[:_START_BYTES])
    if not declaration:
        return None
    try:
        encoding = codecs.lookup(declaration[1].decode()).name
        # Browsers take Latin-1 to mean its Windows superset.
        text = data.decode("cp1252" if encoding in ("iso8859-1", "ascii") else encoding)
    except (LookupError, ValueError):
        return None
    return text if declaration[0].decode("latin-1") in text else None


def _detect(data: bytes) -> str:
    import chardet

    candidates = _WIDE_UNICODE + _WINDOWS_CODE_PAGES
    guess = chardet.detect(data, max_bytes=len(data), include_encodings=candidates, compat_names=False)
    return guess["encoding"] or "cp1252"


def _check_is_text(data: bytes, place: Place) -> None:
    start = data[:_START_BYTES]
    allowed = _STRAY_CONTROL_CODES + len(start) // _BYTES_PER_CONTROL_CODE
    if len(_CONTROL_CODE.findall(start.rstrip(b"\0"))) > allowed:
        remedy = "Export the crosstable from its program as Excel, CSV or TRF."
        raise refusal("not-a-table", place, "It is neither text nor a workbook.", remedy)


def _as_told(data: bytes, encoding: str, place: Place) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        message = f"It is not {encoding} text."
        remedy = "Give another --encoding."
        raise refusal("encoding", place, message, remedy, options=(Option("encoding"),)) from None


def encoding_note(encoding: str, text: str, place: Place) -> Finding:
    """The note that names the encoding, with a word by which the user can judge it."""
    message = f"It is not UTF-8, and was read as {encoding}"
    if sample := re.search(r"\w{0,20}[^\x00-\x7f½]\w{0,20}", text[:_SAMPLE_SEARCHED]):
        message += f", which gives {quoted(sample[0])}"
    remedy = "If that is wrong, pass --encoding."
    return note("guessed-encoding", place, f"{message}.", remedy, options=(Option("encoding"),))
