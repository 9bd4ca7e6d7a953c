"""Bytes to text: the encoding, and the line ends."""

import codecs
import re
from contextlib import suppress

from batch.model.answers import Option
from batch.model.findings import Finding, Place, note, quoted, refusal

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
#: What Excel and the pairing programs write when they do not write Unicode.
_CODE_PAGES = ("ascii", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "cp932", "gb18030")
_DECLARED = re.compile(rb"""<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?([\w-]+)""", re.I)
#: What these names mean to a browser, by the WHATWG's Encoding Standard.
_TO_A_BROWSER = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
#: A page's charset, and a word to show in the note, are looked for within so many bytes.
_SEARCHED = 1 << 20
_CONTROL_CODE = re.compile(rb"[\x00-\x08\x0e-\x19]")
_OPTIONS = (Option("encoding"),)


def decode(
    data: bytes, encoding: str | None, place: Place, findings: list[Finding], charset: str = ""
) -> str:
    """The text, with \\n for every line end. `charset` is what the file's wrapping declares.

    `encoding` is for text that is not Unicode, since one encoding is given for all the files of a run.
    """
    text = _text(data.removeprefix(codecs.BOM_UTF8), encoding, place, findings, charset)
    if "\r" in text:
        # Some programs write \r\r\n, which takes both passes.
        text = text.replace("\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "").lstrip("\ufeff").removesuffix("\x1a")


def _text(data: bytes, encoding: str | None, place: Place, findings: list[Finding], charset: str) -> str:
    import chardet

    candidates = (*_UNICODE, *_CODE_PAGES)
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=candidates, compat_names=False)
    # chardet names none for text with a few control codes in it.
    detected = guess["encoding"] or "cp1252"
    if detected in _UNICODE:
        return data.decode(detected, "replace")
    if _is_binary(data):
        remedy = "Export the crosstable from its program as Excel, CSV or TRF."
        raise refusal("not-a-table", place, "It is neither text nor a workbook.", remedy)
    if encoding:
        with suppress(UnicodeError):
            return data.decode(encoding)
        raise refusal("encoding", place, f"It is not {encoding} text.", "Give another one.", options=_OPTIONS)
    declared = _DECLARED.search(data, 0, _SEARCHED)
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset or (declared[1].decode() if declared else "")).name
        if name not in _UNICODE:
            return data.decode(_TO_A_BROWSER.get(name, name))
    text = data.decode(detected, "replace")
    if not text.isascii():
        sample = re.search(r"\w{0,20}[^\x00-\x7f½]\w{0,20}", text[:_SEARCHED])
        gives = f", which gives {quoted(sample[0])}" if sample else ""
        message = f"It is not UTF-8, and was read as {detected}{gives}."
        remedy = "If that is wrong, give its encoding."
        findings.append(note("guessed-encoding", place, message, remedy, options=_OPTIONS))
    return text


def _is_binary(data: bytes) -> bool:
    """Text may start with a few stray control codes: twenty, and one more in every twenty bytes."""
    start = data[:4000]
    return len(_CONTROL_CODE.findall(start.rstrip(b"\0"))) > 20 + len(start) // 20
