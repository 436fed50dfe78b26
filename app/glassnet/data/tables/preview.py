"""How a file would be read, with enough left standing after a refusal to correct it."""

from pydantic import BaseModel

from glassnet.data.tables.choices import Choices
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.reader import Reader
from glassnet.data.tables.roles import Role
from glassnet.data.tables.sheets import read_sheet
from glassnet.data.tables.summary import Summary
from glassnet.messages import Notice, Problem

EXAMPLES = 4


class ColumnRole(BaseModel):
    name: str
    role: Role
    examples: list[str]  # as the file has them


class Preview(BaseModel):
    """What a file holds. If it cannot be read with these choices, `problem` says why."""

    sheets: list[str] = []
    sheet: str = ""
    encoding: str = ""
    columns: list[str] = []
    roles: list[ColumnRole] = []
    header: bool = True
    table: Summary | None = None
    problem: Notice | None = None


def preview(raw: bytes, name: str, choices: Choices) -> Preview:
    found = Preview()
    try:
        sheet = read_sheet(raw, choices.encoding, choices.sheet)
        found.sheets, found.sheet, found.encoding = list(sheet.names), sheet.name, sheet.encoding
        reader = Reader(sheet, choices)
        found.header = reader.layout.has_header
        found.columns = [column.name for column in reader.layout.columns]
        found.roles = [_described(column, role) for column, role in reader.roles.of.items()]
        found.table = reader.read(name)[1]
    except Problem as problem:
        found.problem = problem.notice
    return found


def _described(column: TextColumn, role: Role) -> ColumnRole:
    first = dict.fromkeys(cell.strip()[:40] for cell in column.cells[:100] if cell.strip())
    return ColumnRole(name=column.name, role=role, examples=list(first)[:EXAMPLES])
