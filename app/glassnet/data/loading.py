"""From a `Data` description to its rows."""

from typing import Any, cast, get_args

from glassnet.data.dataset import Dataset, reconstruction_of
from glassnet.data.generated import GATES, TOYS, gate, toy
from glassnet.data.given import given, guess_task
from glassnet.data.real import real
from glassnet.data.spec import Data, GateName, RealName, ToyName
from glassnet.data.tables.table import Table, Tables, dataset_from, no_tables
from glassnet.messages import Problem

_OPTIONAL = ("id", "test", "x", "y", "x_val", "y_val", "target_names", "samples", "noise", "validation")


def load(data: Data, tables: Tables = no_tables) -> tuple[Data, Dataset]:
    """The description with its defaults filled in, and the rows that it describes."""
    chosen = {name: value for name, value in data if value is not None}
    table = tables(data.id) if data.id is not None and data.name is None else None
    defaults = _table_defaults(table) if table else _defaults(data)
    source = defaults["name"] or ("data.id" if table else "data.x")
    if data.task == "reconstruction" and chosen.keys() & {"y", "y_val", "target_names"}:
        raise Problem("reconstruction_takes_no_y")
    for name in _OPTIONAL:
        if name in chosen and name not in defaults:
            raise Problem("does_not_apply", field=f"data.{name}", subject=source)
    if "x" not in defaults and data.task not in (None, defaults["task"], "reconstruction"):
        raise Problem("does_not_apply", field=f"data.task = {data.task}", subject=source)
    filled = data.model_copy(update=defaults | chosen)
    if table:
        dataset = dataset_from(table, filled.validation or 0, filled.test or 0, filled.seed)
    else:
        dataset = _rows(filled)
    return filled, reconstruction_of(dataset) if filled.task == "reconstruction" else dataset


def _table_defaults(table: Table) -> dict[str, Any]:
    task = "classification" if table.description.classes else "regression"
    return {
        "name": None,
        "id": None,
        "task": task,
        "scale": "standard",
        "validation": 0.2,
        "test": 0.0,
    }


def _defaults(data: Data) -> dict[str, Any]:
    """A default for each field that applies to this source of rows."""
    if data.name is None and (data.x is not None or data.y is not None):
        rows: dict[str, Any] = dict.fromkeys(("name", "x", "y", "x_val", "y_val", "target_names"))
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
