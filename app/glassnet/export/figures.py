"""The curves and the boundary as Plotly figures, for notebooks."""

from html import escape
from typing import Any

import numpy as np
from plotly import graph_objects as go

from glassnet.export.colours import class_colours, colours, region_pixels
from glassnet.insight.curves import Chart, curves
from glassnet.insight.maps import MapRenderer
from glassnet.insight.plane import make_plane
from glassnet.messages import say
from glassnet.training.run import Run, ignoring_overflow

SYMBOLS = ["square", "circle", "triangle-up", "diamond", "triangle-down", "pentagon"]


def curves_figure(run: Run, chart: Chart) -> Any:
    shown, figure = curves(run.history, chart), _figure(say("curves.epoch"), say(f"curves.{chart}"))
    for name, curve, line in (
        ("train", shown["train"], {"color": colours()["ink"]}),
        ("validation", shown["validation"], {"color": colours()["highlight"], "dash": "dot"}),
    ):
        figure.add_scatter(x=curve["epochs"], y=curve["values"], name=say(f"curves.{name}"), line=line)
    return figure


@ignoring_overflow
def boundary_figure(run: Run, output: int) -> Any:
    classes, plane = run.state.setup.task.dataset.classes, make_plane(run.state.setup.task, None, output)
    picture, plot = MapRenderer(plane).paint(run.state, "still"), plane.plot()
    (left, right), (bottom, top), side = *plane.ranges, picture["side"]
    figure, across, up = _figure(*plane.titles()), (right - left) / side, (top - bottom) / side
    if "fit" in picture:
        figure.add_scatter(
            x=left + across * (np.arange(side) + 0.5), y=picture["fit"], name=say("boundary.title_fit")
        )
    else:
        pixels = region_pixels(picture)[::-1]
        figure.add_image(
            z=pixels, x0=left + across / 2, dx=across, y0=bottom + up / 2, dy=up, hoverinfo="skip"
        )
    for split, points, fill in (("train", plot["train"], ""), ("validation", plot["validation"], "-open")):
        for index, name in enumerate(classes or [""]):
            chosen = points["y"] == index if classes else slice(None)
            scale = [colours()[part] for part in ("negative", "neutral", "positive")]
            colour = (
                {"color": class_colours()[index % 10]}
                if classes
                else {"color": points["y"], "colorscale": scale}
            )
            marker = {"symbol": SYMBOLS[index % len(SYMBOLS)] + fill, **colour}
            label = f"{escape(name)} {say(f'curves.{split}')}"
            figure.add_scatter(
                x=points["u"][chosen], y=points["v"][chosen], mode="markers", marker=marker, name=label
            )
    return figure.update_xaxes(range=(left, right)).update_yaxes(
        range=(bottom, top), autorange=False, scaleanchor=False
    )


def _figure(across: str, up: str) -> Any:
    """Plotly reads labels as HTML."""
    return go.Figure(
        layout={"template": "plotly_white", "xaxis_title": escape(across), "yaxis_title": escape(up)}
    )
