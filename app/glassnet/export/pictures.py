"""The network, the boundary and the curves as SVG, for REST and the command line, which have no canvas."""

import io
import warnings
from collections.abc import Callable

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from glassnet.engine.network import blocks
from glassnet.export.colours import class_colours, colours, region_pixels
from glassnet.insight.curves import curves
from glassnet.insight.maps import MapRenderer
from glassnet.insight.plane import make_plane
from glassnet.messages import say
from glassnet.training.run import Run, ignoring_overflow

MARKERS = "so^Dvp>h<P"
MOST_PLOTS = 6
MOST_NODES = 12  # in a column; a wider network is drawn as its weight matrices

# Text stays text, so the viewer's own fonts show any script, and `$` is never read as maths.
_STYLE = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 13}


@ignoring_overflow
def svg(draw: Callable[[Run, Axes], None], run: Run) -> bytes:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")  # only its width is guessed
        figure, buffer = Figure(figsize=(10, 6.5), layout="constrained"), io.BytesIO()
        draw(run, figure.add_subplot())
        figure.savefig(buffer, format="svg", bbox_inches="tight", metadata={"Date": None, "Creator": None})
    return buffer.getvalue()


def _diverging() -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list(
        "", [colours()[name] for name in ("negative", "neutral", "positive")]
    )


def draw_curves(run: Run, axes: Axes) -> None:
    shown = curves(run.history, "loss")
    for split, colour, style in (("train", "ink", "-"), ("validation", "highlight", ":")):
        curve = shown["train" if split == "train" else "validation"]
        axes.plot(
            curve["epochs"], curve["values"], style, color=colours()[colour], label=say(f"curves.{split}")
        )
    axes.set(xlabel=say("curves.epoch"), ylabel=say("curves.loss"), ylim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)


def draw_boundary(run: Run, axes: Axes) -> None:
    """With several targets, one plot for each of the first few."""
    targets = run.state.setup.task.dataset.targets[:MOST_PLOTS]
    if len(targets) == 1:
        _draw_output(run, 0, axes)
        return
    axes.set_axis_off()
    across = min(len(targets), 3)
    down = -(-len(targets) // across)
    for output, target in enumerate(targets):
        row, column = divmod(output, across)
        inset = axes.inset_axes((column / across, 1 - (row + 1) / down, 0.75 / across, 0.75 / down))
        _draw_output(run, output, inset)
        inset.set_title(target.name)


def _draw_output(run: Run, output: int, axes: Axes) -> None:
    dataset, plane = run.state.setup.task.dataset, make_plane(run.state.setup.task, None, output)
    picture, plot = MapRenderer(plane).paint(run.state, "still"), plane.plot()
    if "fit" in picture:
        axes.plot(
            plane.grid(picture["side"])[: picture["side"], 0],
            picture["fit"],
            color=colours()["ink"],
            zorder=3,
        )
    else:
        extent = (*plot["u_range"], *plot["v_range"])
        axes.imshow(region_pixels(picture), extent=extent, aspect="auto", interpolation="bilinear")
        axes.set_box_aspect(1)
    handles = []
    for points, hollow in ((plot["validation"], True), (plot["train"], False)):
        for index in range(len(dataset.classes)):
            chosen, colour = points["y"] == index, class_colours()[index % 10]
            face, edge = ("white", colour) if hollow else (colour, "white")
            size = 120 if len(points["y"]) <= 12 else 28
            handles.append(
                axes.scatter(
                    points["u"][chosen],
                    points["v"][chosen],
                    size,
                    face,
                    marker=MARKERS[index % 10],
                    edgecolors=edge,
                )
            )
        if not dataset.classes:
            axes.scatter(
                points["u"], points["v"], 28, points["y"], cmap=_diverging(), edgecolors=colours()["muted"]
            )
    if dataset.classes:
        axes.legend(
            handles[len(dataset.classes) :],
            dataset.classes,
            frameon=False,
            loc="upper left",
            bbox_to_anchor=(1, 1),
        )
    across, up = plane.titles()
    axes.set(xlim=plot["u_range"], ylim=plot["v_range"], xlabel=across, ylabel=up)


def draw_network(run: Run, axes: Axes) -> None:
    setup, layers = run.state.setup, run.state.network.layers
    counts = [setup.plan[0].inputs, *(layer.units for layer in setup.plan)]
    axes.set_axis_off()
    if max(counts) > MOST_NODES:
        _draw_matrices(run, axes)
        return
    heights = [(count - 1) / 2 - np.arange(count) for count in counts]
    numbered = sum(layer.w.size for layer in layers) <= 24
    for column, layer in enumerate(layers):
        for (source, unit), weight in np.ndenumerate(layer.w):
            start, end = float(heights[column][source]), float(heights[column + 1][unit])
            colour, style = ("negative", "--") if weight < 0 else ("positive", "-")
            axes.plot(
                [column, column + 1],
                [start, end],
                style,
                color=colours()[colour],
                lw=0.5 + 4 * np.tanh(abs(weight) / 3),
            )
            if numbered:
                plate = {"boxstyle": "round", "fc": "white", "ec": colours()["line"]}
                axes.text(
                    column + 0.7,
                    start + 0.7 * (end - start),
                    f"{weight:.2f}",
                    ha="center",
                    va="center",
                    size=10,
                    bbox=plate,
                )
        axes.text(
            column + 1, max(counts) / 2, say(f"activation.{setup.plan[column].activation}"), ha="center"
        )
    labels = [[""] * counts[0], *([f"{bias:.2f}" for bias in layer.b[0]] for layer in layers)]
    for column, (ys, texts) in enumerate(zip(heights, labels, strict=True)):
        axes.scatter([column] * len(ys), ys, 1150, "white", edgecolors=colours()["ink"], zorder=3)
        for y, text in zip(ys, texts, strict=True):
            axes.text(column, y, text, ha="center", va="center", size=9)
    for y, name in zip(heights[0], setup.task.input_names, strict=True):
        axes.annotate(name, (0, y), (-24, 0), textcoords="offset points", ha="right", va="center")
    axes.set(xlim=(-0.3, len(layers) + 0.2), ylim=(-max(counts) / 2, max(counts) / 2 + 0.2))


def _draw_matrices(run: Run, axes: Axes) -> None:
    plan = run.state.setup.plan
    for index, block in enumerate(blocks(plan, run.state.parameters)):
        inset, reach = axes.inset_axes((index / len(plan), 0, 0.8 / len(plan), 1)), np.abs(block).max() or 1
        inset.imshow(
            block, cmap=_diverging(), vmin=-reach, vmax=reach, aspect="auto", interpolation="nearest"
        )
        inputs, units, activation, *_ = plan[index]
        inset.set(title=f"W{index + 1} {inputs}×{units}\n{say(f'activation.{activation}')}", xticks=[])
        named = run.state.setup.task.input_names if index == 0 and inputs <= 32 else []
        inset.set_yticks([*range(len(named)), inputs], [*named, "b"], size=9)
