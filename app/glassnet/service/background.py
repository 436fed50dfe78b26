"""The way into a process that does slow work."""

import os
import signal
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from threadpoolctl import threadpool_limits

from glassnet.service.run_store import RunStore

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _settle_in(folder: Path) -> RunStore:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the web process's to handle
    threadpool_limits(1)
    if hasattr(os, "nice"):
        os.nice(15)
    return RunStore(folder)


def in_background(
    folder: Path, task: Callable[Concatenate[RunStore, P], T], *arguments: P.args, **named: P.kwargs
) -> T:
    return task(_settle_in(folder), *arguments, **named)
