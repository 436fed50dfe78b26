"""The percent and currency signs that a worksheet shows. Calamine gives only the numbers beneath them."""

import re
from itertools import islice
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from glassnet.data.tables.cells import sign_of

TOP_ROWS = 50  # a column is judged by these
BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}


class Sign(NamedTuple):
    text: str
    first_row: int  # a title above this one may be a plain number


def column_number(letters: str) -> int:
    """A is 1, and AA is 27."""
    return sum(26**place * (ord(letter) - 64) for place, letter in enumerate(reversed(letters)))


def column_signs(archive: ZipFile, sheet_index: int) -> dict[int, Sign]:
    """By the column's index."""
    by_style = _signs_by_style(archive) if "xl/styles.xml" in archive.namelist() else {}
    if not by_style:
        return {}
    signs: dict[int, Sign] = {}
    with archive.open(_path_of(archive, sheet_index)) as content:
        rows = (node for _, node in ElementTree.iterparse(content) if node.tag.endswith("}row"))
        for cell in (cell for row in islice(rows, TOP_ROWS) for cell in row):
            sign = by_style.get(cell.get("s", ""))
            place = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))
            if sign and place and cell.get("t", "n") == "n" and len(cell):
                signs.setdefault(column_number(place[1]) - 1, Sign(sign, int(place[2]) - 1))
    return signs


def _signs_by_style(archive: ZipFile) -> dict[str, str]:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    formats = BUILT_IN_FORMATS | own
    codes = (formats.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    return {str(index): sign for index, code in enumerate(codes) if (sign := _sign_in(code))}


def _sign_in(code: str) -> str:
    """`[$€-407]` is a euro and its locale. A quoted or escaped % does not scale the number."""
    return sign_of(re.sub(r'\[\$|"\s*%"|\\%', "", code))


def _path_of(archive: ZipFile, sheet_index: int) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): link.get("Target", "") for link in links}
    sheet = book.findall("{*}sheets/*")[sheet_index]
    path = next(paths[value] for attribute, value in sheet.items() if attribute.endswith("}id"))
    return path.removeprefix("/") if path.startswith("/") else f"xl/{path}"
