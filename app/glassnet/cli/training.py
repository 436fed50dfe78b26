"""`glassnet train` and `glassnet predict`."""

import signal
import sys
import zipfile
from pathlib import Path
from threading import Event

from glassnet.cli.flags import Flags, choices, read_json
from glassnet.cli.terminal import INTERRUPTED, check_writable, progress_bar, rescue_file, write_whole
from glassnet.export.formats import export, format_of
from glassnet.export.prediction_sheets import new_predictions_csv
from glassnet.export.run_file import read_run_file
from glassnet.insight.scores import Score
from glassnet.messages import Problem, say
from glassnet.service.result import Result, result_of
from glassnet.service.training import checked, in_slices
from glassnet.training.experiment import read_experiment
from glassnet.training.run import Run


def train(file: Path | None, flags: Flags, exports: list[Path], as_json: bool) -> int:
    for path in exports:
        format_of(path.name)
        check_writable(path)
    run, interrupted = _run(file, flags), Event()
    signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    with progress_bar(run.end.epoch) as show:
        for _ in in_slices(run, 0.1):
            show(run.state.epoch)
            if interrupted.is_set():
                break
    signal.signal(signal.SIGINT, signal.default_int_handler)
    unfinished = run.status == "running"
    if unfinished and not any(path.suffix == ".glassnet" for path in exports):
        exports = [*exports, rescue_file(".glassnet")]
    for path in exports:
        write_whole(path, export(run, format_of(path.name), path.stem))
        print(say("cli.wrote", file=str(path)), file=sys.stderr)
    result = result_of(run, "cancelled")
    print(result.model_dump_json() if as_json else _summary(result))
    return INTERRUPTED if unfinished else int(result.status == "diverged")


def _run(file: Path | None, flags: Flags) -> Run:
    if not (file and zipfile.is_zipfile(file)):
        return checked(read_experiment(flags.apply(read_json(file))), flags.table)
    run, changes = read_run_file(file.read_bytes()).run, flags.apply({})
    if changes and changes != {"training": {"epochs": flags.epochs}}:
        raise Problem("run_file_is_fixed")
    if changes:
        chosen = read_experiment(changes).training.chosen()
        run.stop_at(max(run.state.epoch, chosen["epochs"]))
    return run


def _summary(result: Result) -> str:
    epoch = result.epochs if result.best_epoch is None else result.best_epoch
    figures = {name: values[epoch] for name, values in result.history if name != "penalty"}
    lines = [
        result.message or say(f"cli.{result.status}", epochs=result.epochs, parameters=result.parameters)
    ]
    for name, value in figures.items():
        if value is not None:
            lines.append(f"  {say(f'measure.{name}'):<21}{value:{'.1%' if 'accuracy' in name else '.4g'}}")
    lines += [f"  {line}" for score in (result.score, result.test) if score for line in _score_lines(score)]
    return "\n".join(lines + [f"{finding.message} → {finding.advice}" for finding in result.findings])


def _score_lines(score: Score) -> list[str]:
    """Each figure beside that of guessing."""
    split = say(f"scores.{score.split}")
    if score.accuracy is not None:
        shares = {"accuracy": f"{score.accuracy:.1%}", "baseline": f"{score.baseline_accuracy:.1%}"}
        return [say("cli.accuracy", split=split, rows=score.rows, loss=score.loss or 0, **shares)]
    return [
        say(
            "cli.fit",
            split=split,
            target=fit.target,
            r2="–" if fit.r2 is None else f"{fit.r2:.3f}",
            error=fit.error_text,
            baseline=fit.baseline_text,
        )
        for fit in score.fits
    ]


def predict(run_file: Path, rows: Path, reading: list[str]) -> bytes:
    state = read_run_file(run_file.read_bytes()).run.state
    return new_predictions_csv(state, rows.read_bytes(), choices([], reading))
