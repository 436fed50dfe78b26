"""The long-lived parts of a server: the store, the live pool, and processes for slow work."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process, to_thread

from glassnet.live.pool import Pool
from glassnet.messages import Problem
from glassnet.service import jobs
from glassnet.service.background import in_background
from glassnet.service.run_store import RunStore
from glassnet.store.documents import Record
from glassnet.web.config import Config
from glassnet.web.throttle import Guesses

P = ParamSpec("P")
T = TypeVar("T")

SHORT_JOB = 200_000_000_000  # work; these have a lane of their own, so long jobs never hold them up
JOB_TRIES = 3


def teacher_secret(folder: Path) -> str:
    """Made on first use. Deleting the file makes a new one."""
    file = folder / "teacher-secret"
    if not file.exists() or not file.read_text().strip():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(24))
    return file.read_text().strip()


class Services:
    def __init__(self, config: Config) -> None:
        self.config, self.store = config, RunStore(config.data_dir)
        self.teacher_secret = teacher_secret(config.data_dir)
        self.pool = Pool(config.workers, config.data_dir)
        self.guesses = Guesses()
        self._requests = CapacityLimiter(config.workers + 2)
        self._lanes = {short: CapacityLimiter(config.workers) for short in (True, False)}
        self._tasks: set[asyncio.Task[None]] = set()

    async def compute(
        self, task: Callable[Concatenate[RunStore, P], T], *arguments: P.args, **named: P.kwargs
    ) -> T:
        """Run a task in a low-priority process, so that it never stalls a live page."""
        call = partial(in_background, self.config.data_dir, task, *arguments, **named)
        try:
            return await to_process.run_sync(call, cancellable=True, limiter=self._requests)
        except BrokenWorkerProcess:
            raise Problem("crashed") from None

    def start_job(self, job: Record) -> None:
        self._spawn(self._see_through(job))

    async def _see_through(self, job: Record) -> None:
        call = partial(in_background, self.config.data_dir, jobs.work_on, job.id, self.config.workers)
        for _ in range(JOB_TRIES):
            try:
                await to_process.run_sync(
                    call, cancellable=True, limiter=self._lanes[job.details["work"] < SHORT_JOB]
                )
                return
            except BrokenWorkerProcess:
                continue
            except Exception:
                logging.getLogger(__name__).exception("A background job failed")
        jobs.end_job(self.store, str(job.parent), status="failed", message=str(Problem("crashed")))

    async def _keep_house(self) -> None:
        for tick in count():
            with suppress(Problem):
                await to_thread.run_sync(self.store.flush if tick % 600 else self.store.purge)
            await asyncio.sleep(1)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._spawn(self._keep_house())
        for job in reversed(self.store.find(kind="job")):
            self.start_job(job)
        yield
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.pool.stop()
        self.store.close()
