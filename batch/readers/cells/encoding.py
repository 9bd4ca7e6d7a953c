"""Bytes to text: the encoding, and the line ends."""

import codecs
import re

from batch.model.findings import Finding, Place, note, quoted, refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
#: What Excel and the pairing programs write when they do not write UTF-8.
_LEGACY = (
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1257",
    "mac-roman",
    "cp850",
    "cp932",
    "gb18030",
)
_WESTERN = re.compile(r"[\x00-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœ½\xa0ºª°´’‘“”–—…€]*")
#: Names in -ić, which cp1252 shows as -iæ.
_SOUTH_SLAVIC = re.compile(rb"[a-z]i\xe6(?![a-z\x80-\xff])")
#: The Mac's ä and é after a small letter, where cp1252 would have the capitals Š and Ž.
_CAPITAL_INSIDE = re.compile(rb"[a-z][\x8a\x8e]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def _guess(data: bytes) -> str:
    """Western Windows, unless the text reads badly so or another encoding fits clearly better."""
    import chardet

    sample = b"\n".join(line for line in data[: 1 << 20].splitlines() if not line.isascii())
    sample = b" ".join(re.findall(rb"[A-Za-z\x80-\xff]{2,}", sample))[:20_000]
    runs = re.search(rb"[\xc0-\xff]{4}", sample)
    if _SOUTH_SLAVIC.search(sample) and not runs:
        return "cp1250"
    western = bool(_WESTERN.fullmatch(sample.decode("cp1252", "replace")))
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_LEGACY) if sample else []
    scores = {codecs.lookup(g["encoding"]).name: g["confidence"] for g in reversed(guesses) if g["encoding"]}
    if _CAPITAL_INSIDE.search(sample):
        western = False
        scores.pop("cp1252", None)
    best = max(scores, key=scores.__getitem__, default="cp1252")
    fits_as_well = scores.get(best, 0) * 0.6 <= scores.get("cp1252", 1)
    return "cp1252" if western and not runs and fits_as_well else best


def _legacy(data: bytes, encoding: str | None, place: Place, findings: list[Finding]) -> str:
    if encoding:
        try:
            return data.decode(encoding)
        except UnicodeError:
            raise refusal(
                "encoding", place, f"It is not {encoding} text.", "Give another --encoding."
            ) from None
    mixed = data.decode("utf-8", "surrogateescape")
    stray = re.compile("[\udc80-\udcff]")
    if len(re.findall("[\xa0-\u04ff]", mixed)) > len(stray.findall(mixed)):
        encoding = "UTF-8 with some cp1252"
        text = stray.sub(lambda found: bytes([ord(found[0]) - 0xDC00]).decode("cp1252", "replace"), mixed)
    else:
        encoding = (
            _guess(data)
            if re.search(rb"[A-Za-z\x80-\xff][\x80-\xff]|[\x80-\xff][A-Za-z]", data)
            else "cp1252"
        )
        text = data.decode(encoding, "replace")
    example = re.search(r"\w{0,20}[^\x00-\x7f½]\w{0,20}", text[: 1 << 20])
    shown = f", which gives {quoted(example[0])}" if example else ""
    message = f"It is not UTF-8, and was read as {encoding}{shown}."
    findings.append(note("guessed-encoding", place, message, "If that is wrong, pass --encoding."))
    return text


def _mended(text: str, place: Place, findings: list[Finding]) -> str:
    """UTF-8 that was opened as cp1252 and saved again has Ã¼ for ü, and Â½ for ½."""
    if "Ã" not in text and "Â" not in text:
        return text
    try:
        mended = text.encode("cp1252").decode("utf-8")
    except UnicodeError:
        return text
    message = "Its accents were garbled by a program that took UTF-8 for cp1252, and were mended."
    findings.append(note("guessed-encoding", place, message, "If that is wrong, pass --encoding utf-8."))
    return mended


def decode(data: bytes, encoding: str | None, place: Place, findings: list[Finding]) -> str:
    """The text, with \\n for every line end. `encoding` applies only where the bytes leave a doubt."""
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if not wide and abs(even - odd) > len(data[:400]) // 4:
        wide = "utf-16-be" if even > odd else "utf-16-le"
    if wide:
        text = data.decode(wide, "replace")
    else:
        if len(_BINARY.findall(data[:4000].rstrip(b"\0").decode("latin-1"))) > 20 + len(data[:4000]) // 20:
            remedy = "Export the crosstable from its program as Excel, CSV or TRF."
            raise refusal("not-a-table", place, "It is neither text nor a workbook.", remedy)
        try:
            text = data.decode("utf-8-sig")
            text = text if encoding else _mended(text, place, findings)
        except UnicodeError:
            text = _legacy(data.removeprefix(codecs.BOM_UTF8), encoding, place, findings)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "").lstrip("\ufeff").removesuffix("\x1a")
