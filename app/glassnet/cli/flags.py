"""From ordinary flags to an experiment."""

import json
import sys
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

from pydantic import JsonValue, TypeAdapter

from glassnet.data.spec import DataName
from glassnet.data.tables.choices import Choices
from glassnet.data.tables.reader import read_table
from glassnet.data.tables.summary import Summary
from glassnet.data.tables.table import Table
from glassnet.documents import assign, read
from glassnet.messages import Problem
from glassnet.service.run_store import RunStore

_OBJECT = TypeAdapter(dict[str, JsonValue])


def read_json(file: Path | None) -> dict[str, Any]:
    return read(_OBJECT, file.read_text(encoding="utf-8-sig", errors="replace")) if file else {}


def value_of(text: str) -> Any:
    """JSON if it is JSON, so that `0.1` is a number and `adam` needs no quotes."""
    try:
        return json.loads(text)
    except ValueError:
        return text


def pairs(flags: list[str]) -> dict[str, str]:
    for flag in (flag for flag in flags if "=" not in flag):
        raise Problem("not_a_pair", flag=flag)
    return dict(flag.split("=", 1) for flag in flags)


def choices(target: list[str], reading: list[str]) -> Choices:
    given = {
        name: text.split(",") if name in ("features", "text", "numbers", "left_out") else text
        for name, text in pairs(reading).items()
    }
    return read(TypeAdapter(Choices), {"target": target} | given)


def read_table_file(file: Path, target: list[str], reading: list[str]) -> tuple[Table, Summary]:
    return read_table(file.read_bytes(), file.name, choices(target, reading))


@dataclass(frozen=True)
class Flags:
    data: str | None
    target: list[str]
    reading: list[str]
    hidden: str | None
    activation: str | None
    rate: float | None
    epochs: int | None
    seed: int | None
    settings: list[str]
    data_dir: Path
    _tables: dict[str, Table] = field(default_factory=dict)

    def table(self, id: str) -> Table:
        """The file given with --data, or else a table that was uploaded to this machine's server."""
        if id not in self._tables:
            with closing(RunStore(self.data_dir)) as store:
                self._tables[id] = store.table(id)
        return self._tables[id]

    def apply(self, experiment: dict[str, Any]) -> dict[str, Any]:
        plain = {"training.learning_rate": self.rate, "training.epochs": self.epochs, "seed": self.seed}
        changes = {"data": self._data(experiment), "model.hidden": self._layers()} | plain
        changes = {path: value for path, value in changes.items() if value is not None}
        for path, value in (
            changes | {path: value_of(text) for path, text in pairs(self.settings).items()}
        ).items():
            assign(experiment, path, value)
        return experiment

    def _data(self, experiment: dict[str, Any]) -> dict[str, Any] | None:
        if self.data is None:
            return None
        if self.data in get_args(DataName):
            return {"name": self.data}
        if not Path(self.data).is_file():
            raise Problem("no_such_data", name=self.data, known=", ".join(get_args(DataName)))
        self._tables["file"], summary = read_table_file(Path(self.data), self.target, self.reading)
        for note in summary.notes:
            print(note.message, file=sys.stderr)
        old = experiment.get("data")
        kept = (
            {key: old[key] for key in ("scale", "validation", "test", "seed") if key in old}
            if isinstance(old, dict)
            else {}
        )
        return kept | {"id": "file"}

    def _layers(self) -> list[dict[str, Any]] | None:
        if self.hidden is None:
            if self.activation:
                raise Problem("missing_half", first="--activation", second="--hidden")
            return None
        sizes = [value_of(size) for size in self.hidden.split(",") if size != "0"]
        return [{"units": size, "activation": self.activation or "tanh"} for size in sizes]
