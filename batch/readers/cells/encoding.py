"""Bytes to text: the encoding, and the line ends."""

import codecs
import re
from contextlib import suppress

from batch.model.answers import Option
from batch.model.findings import Finding, Place, note, quoted, refusal

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
#: What Excel and the pairing programs write when they do not write Unicode.
_CODE_PAGES = ("ascii", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "cp932", "gb18030")
_DECLARED = re.compile(
    rb"""<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE
)
#: A page's head, with its scripts and styles, ends within so many bytes.
_HEAD_BYTES = 1 << 20
#: What these names mean to a browser, by the WHATWG's Encoding Standard.
_TO_A_BROWSER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}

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

    `encoding` is for text that is not Unicode, since one encoding is given for all the files of a run.
    """
    text = _text(data.removeprefix(codecs.BOM_UTF8), encoding, place, findings)
    # Some programs write \r\r\n, which takes both passes.
    for _ in range(2):
        if "\r" in text:
            text = text.replace("\r\n", "\n")
    text = text.replace("\r", "\n")
    return text.replace("\0", "").lstrip("\ufeff").removesuffix("\x1a")


def _text(data: bytes, encoding: str | None, place: Place, findings: list[Finding]) -> str:
    detected = _detect(data)
    if detected in _UNICODE:
        return data.decode(detected, "replace")
    _check_is_text(data, place)
    if encoding:
        return _as_told(data, encoding, place)
    if (declared := _DECLARED.search(data, 0, _HEAD_BYTES)) and (
        text := as_declared(data, declared[1].decode())
    ):
        return text
    text = data.decode(detected, "replace")
    if not text.isascii():
        findings.append(encoding_note(detected, text, place))
    return text


def _detect(data: bytes) -> str:
    import chardet

    candidates = (*_UNICODE, *_CODE_PAGES)
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False)
    # chardet names none for text with a few control codes in it.
    return guess["encoding"] or "cp1252"


def as_declared(data: bytes, charset: str) -> str | None:
    """A page's text in the charset that it names. None if that is unknown, or is not what the page is in."""
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(charset).name
        if name not in _UNICODE:
            return data.decode(_TO_A_BROWSER.get(name, name))
    return None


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
        remedy = "Give another encoding."
        raise refusal("encoding", place, message, remedy, options=(Option("encoding"),)) from None


def encoding_note(encoding: str, text: str, place: Place) -> Finding:
    """The note that names the encoding, with a word by which the user can judge it."""
    message = f"It is not UTF-8, and was read as {encoding}"
    if sample := re.search(r"\w{0,20}[^\x00-\x7f½]\w{0,20}", text[:_SAMPLE_SEARCHED]):
        message += f", which gives {quoted(sample[0])}"
    remedy = "If that is wrong, give its encoding."
    return note("guessed-encoding", place, f"{message}.", remedy, options=(Option("encoding"),))
