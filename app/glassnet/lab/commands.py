"""What the page may ask. Commands are counted, and each frame says how many it reflects."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from glassnet.data.spec import Data
from glassnet.documents import Document, Index, Number, read
from glassnet.lab.links import Opening
from glassnet.lab.view import Focus, View
from glassnet.training.choices import ModelChoices
from glassnet.training.edits import Edit
from glassnet.training.settings import Epoch


class Hello(Document):
    """A connection's first message. It is not counted."""

    token: str
    session: str = ""
    """To take up, if it is still waiting."""
    run: str = ""
    """Otherwise, the autosave to go on from."""


class Press(Document):
    """`show` only asks for a frame: none is sent before a connection's first command.

    `run_file` asks for the run as a file, which needs no room in the store.
    """

    type: Literal[
        "show",
        "play",
        "pause",
        "step",
        "step_batch",
        "reset",
        "reseed",
        "undo",
        "redo",
        "score_test",
        "pin",
        "save",
        "run_file",
        "restart_lesson",
    ]


class Open(Document):
    type: Literal["open"]
    opening: Opening = Field(default_factory=Opening)


class Named(Document):
    type: Literal["open_link", "remedy"]
    name: str


class MakeEdit(Document):
    type: Literal["edit"]
    edit: Edit
    continues: bool = False
    """Part of the same drag as the edit before it, so one undo takes back both."""


class DragCentre(Document):
    type: Literal["drag_centre"]
    unit: Index
    to: tuple[Number, Number]
    rim: bool = False
    continues: bool = False


class MoveOnSurface(Document):
    """Move the weights to a place on the error surface."""

    type: Literal["move_on_surface"]
    to: tuple[Number, Number]


class UsePin(Document):
    type: Literal["unpin", "open_pin"]
    number: Index


class SetData(Document):
    type: Literal["data"]
    data: Data
    """Only the fields that are in the message change. Null returns one to its default."""

    @property
    def changes(self) -> dict[str, Any]:
        return self.data.model_dump(exclude_unset=True)


class Redraw(Document):
    """Start again with another kind of model, initialisation or width."""

    type: Literal["redraw"]
    model: ModelChoices


class GoTo(Document):
    type: Literal["stop_at", "seek"]
    epoch: Epoch


class Answer(Document):
    type: Literal["answer"]
    question: Index
    value: Number


class Watch(Document):
    type: Literal["watch"]
    view: View
    focus: Focus


class Share(Document):
    type: Literal["share"]
    view: View


Command = Annotated[
    Press
    | Open
    | Named
    | MakeEdit
    | DragCentre
    | MoveOnSurface
    | UsePin
    | SetData
    | Redraw
    | GoTo
    | Answer
    | Watch
    | Share,
    Field(discriminator="type"),
]
_COMMAND: TypeAdapter[Command] = TypeAdapter(Command)

ACK = "ack"  # sent as plain text for each frame drawn; it is not counted


def read_command(text: str | bytes) -> Command:
    return read(_COMMAND, text)
