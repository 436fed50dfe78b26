"""The `glassnet` command. Each subcommand imports what it needs, so that all start quickly."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from glassnet.messages import Problem, say

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command()
def serve(
    host: Annotated[str, typer.Option(envvar="GLASSNET_HOST", help="0.0.0.0 lets a class in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(envvar="GLASSNET_PORT", min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(envvar="GLASSNET_WORKERS", min=1, help="Compute processes.")] = min(
        os.cpu_count() or 1, 4
    ),
    public_url: Annotated[
        str | None, typer.Option(envvar="GLASSNET_PUBLIC_URL", help="The address that others use.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", envvar="GLASSNET_NO_BROWSER")] = False,
) -> None:
    """Serve the lab. This is what plain `glassnet` does."""
    from glassnet.web import server
    from glassnet.web.config import Config

    server.serve(Config(host, port, workers, public_url), open_browser=not no_browser)


@app.command()
def train(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="An experiment in JSON.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the reply of POST /api/train.")] = False,
) -> None:
    """Train an experiment with no page."""
    from glassnet.service import training
    from glassnet.training.experiment import read_experiment

    result = training.train(read_experiment(file.read_text(encoding="utf-8-sig", errors="replace")))
    summary = say("cli.trained", epochs=result.epochs, loss=result.history.train_loss[-1])
    print(result.model_dump_json() if as_json else result.message or summary)
    raise typer.Exit(1 if result.status == "diverged" else 0)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="glassnet")
    except Problem as problem:
        print(f"glassnet: {problem}", file=sys.stderr)
        sys.exit(2)
