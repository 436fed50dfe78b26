"""What an uploaded table was read as."""

from pydantic import BaseModel, ConfigDict

from glassnet.data.dataset import Column
from glassnet.data.tables.choices import Task
from glassnet.data.tables.table import Table
from glassnet.messages import Notice

PREVIEW_ROWS = 8


class Summary(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    name: str
    rows: int
    features: list[str]
    target: str
    """The target's name. Several are joined by commas, and listed in `targets`."""
    targets: list[str]
    task: Task
    classes: list[str]
    preview: list[list[float | str | None]]
    """The first rows as read: features, then targets."""
    notes: list[Notice]
    """Everything that was left out, filled in or retyped."""


def summarise(table: Table, notes: list[Notice]) -> Summary:
    description = table.description
    targets = [column.name for column in description.targets]
    first_rows = table.cells[:PREVIEW_ROWS].tolist()
    return Summary(
        name=description.name,
        rows=len(table.cells),
        features=[column.name for column in description.features],
        target=", ".join(targets),
        targets=targets,
        task="classification" if description.classes else "regression",
        classes=description.classes,
        preview=[list(map(Column.spell, description.columns, row)) for row in first_rows],
        notes=notes,
    )
