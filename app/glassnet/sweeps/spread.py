"""Shares a sweep's stacks among local cores or a Dask cluster."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack
from functools import partial

from joblib import Parallel, cpu_count, delayed, parallel_config

from glassnet.data.tables.table import Tables
from glassnet.messages import Problem
from glassnet.sweeps.plan import Sweep, plan
from glassnet.sweeps.stack import Outcome, train_stack

MOST_PICTURES = 400  # a larger sweep has no thumbnails
SHARING_WORK = 150_000_000_000  # below this, starting processes takes longer than it saves
PATIENCE = 5  # seconds to wait for a scheduler and its first worker


def outcomes(
    sweep: Sweep,
    tables: Tables,
    cores: int | None = None,
    scheduler: str | None = None,
    done: Collection[int] = (),
) -> Iterator[list[Outcome]]:
    """Each stack's outcomes, as soon as it has finished."""
    stacks = plan(sweep, tables, done=done)
    with ExitStack() as scope:
        if scheduler:
            workers = _join_cluster(scheduler, scope)
        else:
            worth_sharing = sum(stack.work for stack in stacks) > SHARING_WORK
            workers = cores or cpu_count() if worth_sharing else 1
            scope.enter_context(parallel_config("loky", idle_worker_timeout=30))
        stacks = plan(sweep, tables, workers, done) if workers > 1 else stacks
        needed = {stack.experiment.data.id for stack in stacks}
        shipped = {table_id: tables(table_id) for table_id in needed if table_id}
        # As part of the function, a stack is never scattered, so losing a worker cannot lose it.
        tasks = (
            delayed(partial(train_stack, stack, shipped, sweep.runs <= MOST_PICTURES))() for stack in stacks
        )
        yield from Parallel(-1 if scheduler else workers, return_as="generator_unordered", batch_size=1)(
            tasks
        )


def _join_cluster(address: str, scope: ExitStack) -> int:
    """Returns how many threads it has."""
    try:
        from distributed import Client
    except ImportError:
        raise Problem("needs_dask") from None
    try:
        client = scope.enter_context(Client(address, timeout=PATIENCE))
        client.wait_for_workers(1, timeout=PATIENCE)
    except (OSError, ValueError) as error:
        raise Problem("no_cluster", address=address, reason=str(error)) from None
    try:
        # Otherwise a scheduler or worker that cannot unpickle the tasks would leave the client waiting.
        for ask in (client.run_on_scheduler, client.run):
            ask(lambda: __import__("glassnet.sweeps.stack").__version__)
    except ImportError:
        raise Problem("cluster_lacks_glassnet") from None
    scope.enter_context(parallel_config("dask"))
    return int(sum(client.nthreads().values()))
