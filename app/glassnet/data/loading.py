"""From a `Data` description to its rows."""

from typing import Any, cast, get_args

from glassnet.data.dataset import Dataset
from glassnet.data.generated import GATES, TOYS, gate, toy
from glassnet.data.given import given, guess_task
from glassnet.data.real import real
from glassnet.data.spec import Data, GateName, RealName, ToyName
from glassnet.data.tables.table import Table, Tables, dataset_from, no_tables
from glassnet.messages import Problem

_OPTIONAL = ("id", "test", "x", "y", "x_val", "y_val", "samples", "noise", "validation")


def load(data: Data, tables: Tables = no_tables) -> tuple[Data, Dataset]:
    """The description with its defaults filled in, and the rows that it describes."""
    chosen = {name: value for name, value in data.given().items() if value is not None}
    table = tables(data.id) if data.id is not None and data.name is None else None
    defaults = _table_defaults(table) if table else _defaults(data)
    source = defaults["name"] or ("data.id" if table else "data.x")
    for name in _OPTIONAL:
        if name in chosen and name not in defaults:
            raise Problem("does_not_apply", field=f"data.{name}", subject=source)
    if "x" not in defaults and data.task not in (None, defaults["task"]):
        raise Problem("does_not_apply", field=f"data.task = {data.task}", subject=source)
    filled = data.model_copy(update=defaults | chosen)
    if table:
        return filled, dataset_from(table, filled.validation or 0, filled.test or 0, filled.seed)
    return filled, _rows(filled)


def _table_defaults(table: Table) -> dict[str, Any]:
    task = "classification" if table.description.target.categories else "regression"
    return {"name": None, "id": None, "task": task, "scale": "standard", "validation": 0.2, "test": 0.0}


def _defaults(data: Data) -> dict[str, Any]:
    """A default for each field that applies to this source of rows."""
    if data.name is None and (data.x is not None or data.y is not None):
        rows: dict[str, Any] = {"name": None, "x": None, "y": None, "x_val": None, "y_val": None}
        split = {"validation": 0.0, "test": 0.0} if data.x_val is None else {}
        return rows | split | {"task": guess_task(data.y or []), "scale": "standard"}
    name = data.name or "xor"
    common = {"name": name, "task": "classification", "scale": "none"}
    if name in GATES:
        return common | {"samples": 40, "noise": 0.05}
    if name in get_args(RealName):
        return common | {"scale": "standard"}
    task = "classification" if TOYS[cast(ToyName, name)].classes else "regression"
    return common | {"task": task, "samples": 500, "noise": 0.05, "validation": 0.5}


def _rows(data: Data) -> Dataset:
    if data.name is None:
        return given(data)
    if data.samples is None or data.noise is None:
        return real(cast(RealName, data.name), data.seed)
    if data.validation is None:
        return gate(cast(GateName, data.name), data.samples, data.noise, data.seed)
    return toy(cast(ToyName, data.name), data.samples, data.noise, data.validation, data.seed)
