"""The limits on a table's size."""

from glassnet.limits import LIMITS
from glassnet.messages import Problem

SLACK_ROWS = 100  # titles and notes around a table at its limit


def check_size(rows: int, columns: int) -> None:
    if rows > LIMITS.max_rows:
        raise Problem("too_many_rows", limit=LIMITS.max_rows)
    if columns > LIMITS.max_columns:
        raise Problem("too_many_columns", found=columns, limit=LIMITS.max_columns)
    if rows * columns > LIMITS.max_cells:
        raise Problem("table_too_large", limit=LIMITS.max_cells)
