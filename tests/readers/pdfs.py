"""Small PDFs, written by hand."""

import zlib
from itertools import accumulate

SIZE = 10


def pdf(*pages, font="Helvetica", extra=b""):
    """Each page is its texts as (x, y, text), or its drawing as bytes. `extra` is a form called /X."""
    resources = b"<</Font<</F 3 0 R>>/XObject<</X 4 0 R>>>>"
    kids = b" ".join(b"%d 0 R" % (6 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
        b"<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>" % font.encode(),
        _stream(extra, b"/Subtype/Form/BBox[0 0 9 9]/Resources" + resources),
    ]
    for page in pages:
        objects.append(_stream(page if isinstance(page, bytes) else drawing(page)))
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 842 842]/Resources%s/Contents %d 0 R>>"
            % (resources, len(objects))
        )
    parts = [b"%PDF-1.4\n", *(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))]
    *starts, end = accumulate(map(len, parts))
    index = b"".join(b"%010d 00000 n \n" % start for start in starts)
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(parts), end)
    return b"".join(parts) + b"xref\n0 %d\n0000000000 65535 f \n" % len(parts) + index + trailer


def _stream(content, keys=b""):
    packed = zlib.compress(content)
    return b"<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (keys, len(packed), packed)


def drawing(texts):
    return b"".join(
        b"BT /F %d Tf %f %f Td <%s> Tj ET\n"
        % (SIZE, x, y, str(text).encode("cp1252", "replace").hex().encode())
        for x, y, text in texts
    )


def table(rows, top=760, widths=None):
    """Text keeps left in its column, and figures right."""
    widths = widths or [7 * max(len(str(cell)) for cell in column) + 10 for column in zip(*rows, strict=True)]
    lefts = list(accumulate(widths, initial=30))
    return [
        (right - 8 - 5.56 * len(str(cell)) if isinstance(cell, int) else left, top - 18 * number, cell)
        for number, row in enumerate(rows)
        for left, right, cell in zip(lefts, lefts[1:], row, strict=False)
    ]


def wrapped_table(rows, drop, padding=3):
    """Cell by cell, each with its lines. `drop` is the share of a row's spare height that is above a cell."""
    texts = []
    top = 760
    for row in rows:
        cells = [cell.split("\n") for cell in row]
        height = max(map(len, cells))
        for column, lines in enumerate(cells):
            first = top - 12 * drop * (height - len(lines))
            texts += [(30 + 90 * column, first - 12 * at, line) for at, line in enumerate(lines)]
        top -= 12 * height + padding
    return texts
