"""Training an experiment with no page."""

from collections.abc import Iterator
from time import perf_counter

from threadpoolctl import threadpool_limits

from glassnet.data.tables.table import Tables
from glassnet.messages import Problem
from glassnet.training.descent import countdown
from glassnet.training.experiment import Experiment
from glassnet.training.run import Run


def checked(
    experiment: Experiment, tables: Tables, most_work: int | None = None, background: bool = False
) -> Run:
    """A run whose edits are all valid and whose work is within the limit."""
    run = Run(experiment, tables)
    work = run.total_work()
    if most_work and work > most_work:
        epochs = run.end.epoch * most_work // work
        raise (
            Problem("too_much_for_a_job", epochs=epochs)
            if background
            else Problem("too_much_work", epochs=epochs)
        )
    return run


def in_slices(run: Run, seconds: float) -> Iterator[None]:
    """Train to the end, handing back control this often."""
    # One BLAS thread is fastest on small matrices, and makes every interface agree to the last bit.
    with threadpool_limits(1):
        while not run.advance(run.end, countdown(perf_counter, seconds)):
            yield
