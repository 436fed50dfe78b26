"""What the server sends to the page: the lab's own replies, and what only a host knows."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from glassnet.insight.arrays import Bytes
from glassnet.lab.replies import LabFrame, Link
from glassnet.live.coursework import ClassroomView
from glassnet.messages import Notice


class Frame(LabFrame):
    run: int  # changes when the run is edited or replaced
    revision: int  # the commands of this connection that it reflects
    saved_as: str | None  # the id of its autosave
    unsaved: Notice | None  # why the last autosave failed
    classroom: NotRequired[ClassroomView]
    news: NotRequired[Notice]  # something that happened to the run, and that this page did not ask for


class Welcome(TypedDict):
    type: Literal["welcome"]
    session: str
    resumed: bool


class Refusal(TypedDict):
    type: Literal["refusal"]
    problem: Notice


class RunFileReply(TypedDict):
    type: Literal["run_file"]
    content: Bytes


Reply = Frame | Welcome | Refusal | Link | RunFileReply
