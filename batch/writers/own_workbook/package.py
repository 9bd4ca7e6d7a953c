"""A workbook as its parts: XML files in a zip archive."""

import io
import posixpath
from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

if TYPE_CHECKING:
    Element = etree._Element
else:
    Element = Any

WORKBOOK = "xl/workbook.xml"
_CONTENT_TYPES = "[Content_Types].xml"
_WORKSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"


def tag_of(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def new_element(beside: Element, tag: str, **attributes: str) -> Element:
    """An element in the namespace of another, not yet in the tree."""
    return beside.makeelement(etree.QName(etree.QName(beside).namespace, tag), attributes)


def add_child(parent: Element, tag: str, **attributes: str) -> Element:
    child = new_element(parent, tag, **attributes)
    parent.append(child)
    return child


def _links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return f"{folder}/_rels/{name}.rels"


def _numbered(pattern: str, taken: Iterable[str], first: int = 1) -> str:
    """The pattern with the lowest number that makes it new, whatever the case."""
    lowered = set(map(str.lower, taken))
    return next(name for name in map(pattern.format, count(first)) if name.lower() not in lowered)


class Package:
    """A part that is never asked for is saved byte for byte."""

    def __init__(self, data: bytes) -> None:
        with ZipFile(io.BytesIO(data)) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        self._trees: dict[str, Element] = {}

    def xml(self, part: str) -> Element:
        """The part's tree. Changes to it are saved."""
        if part not in self._trees:
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            self._trees[part] = etree.fromstring(self.parts[part], parser)
        return self._trees[part]

    def linked(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that this part links to, by the links' ids."""
        if _links_part(part) not in self.parts:
            return {}
        targets = {}
        for link in self.xml(_links_part(part)):
            path = posixpath.join(posixpath.dirname(part), link.get("Target", ""))
            target = posixpath.normpath(path).lstrip("/")
            if link.get("Type", "").endswith(f"/{kind}") and target in self.parts:
                targets[link.get("Id", "")] = target
        return targets

    def trees(self, part: str, kind: str) -> list[Element]:
        """The trees of the parts of one kind that this part links to."""
        return [self.xml(target) for target in self.linked(part, kind).values()]

    def sheets(self) -> dict[str, str]:
        """Each worksheet's part, by its name."""
        targets = self.linked(WORKBOOK, "worksheet")
        return {
            sheet.get("name", ""): targets[link]
            for sheet in self.xml(WORKBOOK).iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in targets
        }

    def add_hidden_sheet(self, stem: str) -> str:
        """Returns its name. It is empty, and goes last, since named ranges know their sheets by position."""
        sheets = self.xml(WORKBOOK).findall("{*}sheets")[0]
        names = {sheet.get("name", "") for sheet in sheets}
        name = _numbered(f"{stem} {{}}", names, first=2) if stem in map(str.lower, names) else stem
        links = self.xml(_links_part(WORKBOOK))
        part = _numbered("xl/worksheets/sheet{}.xml", self.parts)
        link_id = _numbered("rId{}", (link.get("Id", "") for link in links))
        # Strict workbooks have other namespaces, so they are taken from this one.
        link_key = next(key for key, _ in sheets[0].items() if key.endswith("}id"))
        link_type = f"{etree.QName(link_key).namespace}/worksheet"
        namespace = etree.QName(sheets).namespace
        self.parts[part] = f'<worksheet xmlns="{namespace}"><sheetData/></worksheet>'.encode()
        add_child(self.xml(_CONTENT_TYPES), "Override", PartName=f"/{part}", ContentType=_WORKSHEET_TYPE)
        add_child(links, "Relationship", Id=link_id, Type=link_type, Target=part.removeprefix("xl/"))
        number = max(int(sheet.attrib["sheetId"]) for sheet in sheets) + 1
        add_child(sheets, "sheet", name=name, sheetId=str(number), state="hidden").set(link_key, link_id)
        return name

    def drop(self, kind: str) -> None:
        """Remove the workbook's part of this kind, and all mention of it."""
        for link, target in self.linked(WORKBOOK, kind).items():
            del self.parts[target]
            for tree in (self.xml(_links_part(WORKBOOK)), self.xml(_CONTENT_TYPES)):
                tree[:] = [
                    each for each in tree if each.get("Id") != link and each.get("PartName") != f"/{target}"
                ]

    def to_bytes(self) -> bytes:
        """The same parts always give the same bytes."""
        file = io.BytesIO()
        with ZipFile(file, "w") as archive:
            for name, data in self.parts.items():
                if name in self._trees:
                    data = etree.tostring(
                        self._trees[name], xml_declaration=True, encoding="UTF-8", standalone=True
                    )
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
        return file.getvalue()
