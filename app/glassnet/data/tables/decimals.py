"""Which decimal mark each column of a table is read with."""

from collections.abc import Sequence

from glassnet.data.tables.cells import Decimal
from glassnet.data.tables.columns import TextColumn
from glassnet.data.tables.numbers import vote_on_decimal
from glassnet.messages import Problem


class DecimalMarks:
    """A column that cannot tell its own follows the others."""

    def __init__(self, columns: Sequence[TextColumn], separator: str, chosen: Decimal | None) -> None:
        self._chosen = chosen
        self._is_workbook = not separator
        marks: set[Decimal] = {
            column.decimal for column in columns if column.decimal and column.holds_numbers
        }
        if separator in (",", ""):
            marks.add(".")
        self._shared = marks.pop() if len(marks) == 1 else None

    def of(self, column: TextColumn) -> Decimal:
        if self._is_workbook and column.decimal:  # its true numbers are always written with a point
            return column.decimal
        if known := self._chosen or column.decimal or self._shared:
            return known
        decimal, ambiguous = vote_on_decimal(column.cells, column.unit)
        if decimal is None and ambiguous:
            raise Problem("ambiguous_number", **column.place(column.cells.index(ambiguous)))
        return decimal or "."
