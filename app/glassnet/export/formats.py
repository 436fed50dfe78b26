"""Every export by name. Slow libraries load only when their format is asked for."""

from typing import Literal, get_args

from glassnet.export.prediction_sheets import dataset_predictions_csv
from glassnet.export.run_file import write_run_file
from glassnet.export.script import numpy_script
from glassnet.export.spreadsheets import history_csv
from glassnet.messages import Problem
from glassnet.training.run import Run

Format = Literal[
    "run.glassnet",
    "model.py",
    "model.onnx",
    "history.csv",
    "predictions.csv",
    "network.svg",
    "boundary.svg",
    "curves.svg",
]


def format_of(file_name: str) -> Format:
    """By its ending: `iris.onnx`, `iris-history.csv`."""
    formats: tuple[Format, ...] = get_args(Format)
    for format in formats:
        if file_name.lower().endswith(
            format if format.endswith((".csv", ".svg")) else format[format.index(".") :]
        ):
            return format
    raise Problem("unknown_format", file=file_name, known=", ".join(formats))


def export(run: Run, format: Format, name: str) -> bytes:
    if format == "run.glassnet":
        return write_run_file(run, name)
    if format == "model.onnx":
        from glassnet.export.onnx_model import onnx_model

        return onnx_model(run)
    if format.endswith(".svg"):
        from glassnet.export import pictures

        return pictures.svg(getattr(pictures, f"draw_{format.removesuffix('.svg')}"), run)
    return {"model.py": numpy_script, "history.csv": history_csv, "predictions.csv": dataset_predictions_csv}[
        format
    ](run)
