"""What a lab needs from the world around it."""

from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, get_args

from glassnet.data.tables.table import Table
from glassnet.lab.links import Opening
from glassnet.lab.replies import Link
from glassnet.lab.view import Control


class Rules(NamedTuple):
    """What a lesson and a teacher permit."""

    allowed: frozenset[Control] = frozenset(get_args(Control))
    paused: bool = False


class Host(Protocol):
    @property
    def rules(self) -> Rules: ...

    def now(self) -> float:
        """In seconds, from any start."""

    def table(self, id: str) -> Table: ...

    def replacing_the_run(self) -> AbstractContextManager[None]:
        """Surrounds each command that may put another run in its place."""

    def open(self, opening: Opening) -> None: ...

    def open_default(self) -> None:
        """In place of a run that cannot be shown, when there is nothing to go back to."""

    def open_link(self, fragment: str) -> None: ...

    def restart_lesson(self) -> None: ...

    def answer(self, question: int, value: float) -> None: ...

    def save(self) -> None: ...

    def send_link(self, link: Link) -> None: ...

    def send_run_file(self) -> None: ...
