"""A standalone NumPy script with the trained weights."""

import inspect
from pprint import pformat

import numpy as np
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from glassnet.assets import TEMPLATES
from glassnet.data.tables import cells
from glassnet.engine.activations import ACTIVATIONS
from glassnet.export.predictions import input_schema
from glassnet.training.run import Run


def literal(value: object) -> str:
    """Python source for a value. A user's text only ever reaches the script through this."""
    plain = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    return pformat(plain, width=100, compact=True)


def numpy_script(run: Run) -> bytes:
    setup, encoder = run.state.setup, run.state.setup.task.encoder
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["literal"] = literal
    script = templates.get_template("export/model.py.jinja").render(
        columns=_columns(run),
        cell_reader=inspect.getsource(cells).removeprefix(f'"""{cells.__doc__}"""').strip(),
        features=[name.replace("^", "**").replace("sin", "np.sin") for name in encoder.features or ()],
        layers=[
            (layer.kind, plan.activation, layer.w, layer.b[0])
            for plan, layer in zip(setup.plan, run.state.network.layers, strict=True)
        ],
        classes=list(setup.task.dataset.classes),
        encoder=encoder,
        scaled=setup.task.scaled,
        activations=ACTIVATIONS,
    )
    return script.encode()


def _columns(run: Run) -> list[tuple[object, ...]]:
    ranges = run.state.setup.task.dataset.ranges.T.tolist()
    return [
        (column.name, column.categories, column.unit, column.decimal, column.fill, *ends)
        for column, ends in zip(input_schema(run.state), ranges, strict=True)
    ]
