"""The `glassnet` command. Each subcommand imports what it needs, so that all start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from glassnet.assets import default_data_dir
from glassnet.messages import Problem

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Texts = list[str] | None
File = Annotated[
    Path | None, Argument(exists=True, dir_okay=False, help="JSON, or a run file to go on from.")
]
DataDir = Annotated[Path, Option(envvar="GLASSNET_DATA_DIR", help="Where runs, tables and classes are kept.")]
DataFlag = Annotated[str | None, Option("--data", help="A built-in set, or a CSV, TSV or XLSX file.")]
Target = Annotated[Texts, Option(help="The column to predict, by default the last. Repeat it for several.")]
Reading = Annotated[
    Texts, Option("--read", help="How to read the table: sheet=Data, decimal=, or features=a,b.")
]
HiddenFlag = Annotated[str | None, Option("--hidden", help="Layer sizes, such as 10 or 8,4. 0 is none.")]
Activation = Annotated[str | None, Option(help="For the layers of --hidden.")]
Rate = Annotated[float | None, Option("--learning-rate", "--rate")]
Settings = Annotated[Texts, Option("--set", help="Any field, such as training.l2=0.1 or model.kind=rbf.")]
AsJson = Annotated[bool, Option("--json", help="Print the whole result as JSON.")]


@app.command()
def serve(
    host: Annotated[str, Option(envvar="GLASSNET_HOST", help="0.0.0.0 lets a class in.")] = "127.0.0.1",
    port: Annotated[int, Option(envvar="GLASSNET_PORT", min=0, max=65535)] = 8000,
    data_dir: DataDir = default_data_dir(),
    workers: Annotated[int, Option(envvar="GLASSNET_WORKERS", min=1, help="Compute processes.")] = min(
        os.cpu_count() or 1, 8
    ),
    public_url: Annotated[
        str | None, Option(envvar="GLASSNET_PUBLIC_URL", help="The address that others use.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", envvar="GLASSNET_NO_BROWSER")] = False,
) -> None:
    """Serve the lab. This is what plain `glassnet` does."""
    from glassnet.web import server
    from glassnet.web.config import Config

    server.serve(Config(host, port, workers, public_url, data_dir.absolute()), open_browser=not no_browser)


@app.command()
def train(
    file: File = None,
    data: DataFlag = None,
    target: Target = None,
    read: Reading = None,
    hidden: HiddenFlag = None,
    activation: Activation = None,
    rate: Rate = None,
    epochs: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    export: Annotated[list[Path] | None, Option(help="A file to write; its name picks the format.")] = None,
    data_dir: DataDir = default_data_dir(),
    as_json: AsJson = False,
) -> None:
    """Train an experiment with no page. Exits with 1 if it diverges."""
    from glassnet.cli import flags, training

    given = flags.Flags(
        data, target or [], read or [], hidden, activation, rate, epochs, seed, settings or [], data_dir
    )
    raise typer.Exit(training.train(file, given, export or [], as_json))


@app.command()
def sweep(
    file: File = None,
    data: DataFlag = None,
    target: Target = None,
    read: Reading = None,
    hidden: HiddenFlag = None,
    activation: Activation = None,
    rate: Rate = None,
    epochs: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    vary: Annotated[Texts, Option(help="A field and its values: training.learning_rate=0.01,0.1,1.")] = None,
    seeds: Annotated[int | None, Option(help="Runs for each combination.")] = None,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler.")] = None,
    workers: Annotated[int | None, Option(min=1, help="Local processes. By default, one per core.")] = None,
    export: Annotated[Path | None, Option(help="A CSV file, kept up to date as results arrive.")] = None,
    data_dir: DataDir = default_data_dir(),
    as_json: AsJson = False,
) -> None:
    """Train many runs, on this machine's cores or on a Dask cluster."""
    from glassnet.cli import flags, sweeping

    given = flags.Flags(
        data, target or [], read or [], hidden, activation, rate, epochs, seed, settings or [], data_dir
    )
    plan = sweeping.described(file, given, vary or [], seeds)
    raise typer.Exit(sweeping.sweep(plan, given.table, workers, scheduler, export, as_json))


@app.command()
def table(
    file: Annotated[Path, Argument(exists=True, dir_okay=False)], target: Target = None, read: Reading = None
) -> None:
    """Show how a CSV, TSV or XLSX file is read, as JSON."""
    from glassnet.cli.flags import read_table_file

    print(read_table_file(file, target or [], read or [])[1].model_dump_json(indent=2))


@app.command()
def predict(
    run_file: Annotated[Path, Argument(exists=True, dir_okay=False)],
    rows: Annotated[Path, Argument(exists=True, dir_okay=False, help="A table with the run's columns.")],
    read: Reading = None,
) -> None:
    """Print a saved run's predictions for new rows, as CSV."""
    from glassnet.cli import training

    sys.stdout.buffer.write(training.predict(run_file, rows, read or []))


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(arguments, prog_name="glassnet")
    except (Problem, OSError) as problem:
        print(f"glassnet: {problem}", file=sys.stderr)
        sys.exit(2)
