"""A progress bar on a terminal, and somewhere to keep work that Ctrl-C cut short."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from glassnet.messages import Problem

INTERRUPTED = 130  # the exit code that shells give to Ctrl-C


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)


def rescue_file(suffix: str) -> Path:
    return Path(f"interrupted-{time.strftime('%Y%m%d-%H%M%S')}{suffix}")


def check_writable(file: Path) -> None:
    """Before the work, not after it."""
    if not file.absolute().parent.is_dir() or file.is_dir():
        raise Problem("cannot_write", file=str(file))


def write_whole(file: Path, body: bytes) -> None:
    """An earlier file is replaced only by a complete one."""
    draft = file.with_name(f".{file.name}.part")
    draft.write_bytes(body)
    draft.replace(file)
