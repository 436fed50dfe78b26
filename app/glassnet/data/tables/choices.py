"""What a user may say about how to read a table."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from glassnet.data.tables.cells import Decimal
from glassnet.data.tables.labels import NaMeaning
from glassnet.data.tables.sheets import Encoding
from glassnet.documents import Document

Task = Literal["classification", "regression"]


def _as_list(names: object) -> object:
    listed = [names] if isinstance(names, str) else names
    return [name for name in listed if name != ""] if isinstance(listed, list) else listed


class Choices(Document):
    """How to read a table. Whatever is left out is worked out from the file."""

    target: Annotated[list[str], BeforeValidator(_as_list)] = []
    """The column to predict, or several columns of numbers. By default, the last that can be."""
    features: list[str] | None = None
    """By default, every other column that is fit to learn from."""
    text: list[str] = []
    """Columns to use as categories, whatever they seem to hold."""
    numbers: list[str] = []
    """Columns to use as numbers. A cell that is not one counts as missing."""
    left_out: list[str] = []
    """Columns not to use."""
    task: Task | None = None
    sheet: str | None = None
    encoding: Encoding | None = None
    decimal: Decimal | None = None
    header: bool | None = None
    na: NaMeaning | None = None
    """What NA means in a column of categories."""
