"""Training an experiment to its end, with no page."""

from itertools import pairwise

from threadpoolctl import threadpool_limits

from glassnet.messages import Problem
from glassnet.service.result import Result, result_of
from glassnet.training.experiment import Experiment, read_experiment
from glassnet.training.run import Run
from glassnet.training.work import epoch_work


def total_work(run: Run) -> int:
    """The work of the whole run, following its edits. Refuses a faulty one."""
    end, stages = run.end.epoch, list(run.setups())
    spans = pairwise([*(min(epoch, end) for epoch, _ in stages), end])
    return sum(
        (last - first) * epoch_work(setup) for (first, last), (_, setup) in zip(spans, stages, strict=True)
    )


def trained(experiment: Experiment, most_work: int | None = None) -> Run:
    # One BLAS thread is fastest on small matrices, and makes every interface agree to the last bit.
    with threadpool_limits(1):
        run = Run(experiment)
        work = total_work(run)
        if most_work and work > most_work:
            raise Problem("too_much_work", epochs=run.end.epoch * most_work // work)
        run.advance(run.end)
        return run


def train(experiment: Experiment, most_work: int | None = None) -> Result:
    return result_of(trained(experiment, most_work))


def train_json(body: bytes, most_work: int) -> str:
    """Text in and text out, so that the web process does none of the work."""
    return train(read_experiment(body), most_work).model_dump_json()
