"""The lesson file: TOML that a teacher can write."""

import tomllib
from typing import Annotated, Literal, get_args

from pydantic import Field, JsonValue, TypeAdapter

from glassnet.documents import Document, Index, read
from glassnet.lab.view import Control, View
from glassnet.messages import Language, Problem
from glassnet.training.experiment import Experiment
from glassnet.training.settings import Epoch

LONGEST_FILE = 200_000  # bytes

Words = Annotated[str, Field(min_length=1, max_length=4000)]
Text = Words | Annotated[dict[Language, Words], Field(min_length=1)]  # in one language, or by language
Measure = Literal[
    "train_loss",
    "val_loss",
    "train_accuracy",
    "val_accuracy",
    "epoch",
    "parameters",
    "hidden_units",
    "distinct_neurons",
]


class Question(Document):
    """A number that the student must find."""

    prompt: Text
    answer: float
    tolerance: Annotated[float, Field(ge=0)] = 0.001


class WeightGoal(Question):
    index: Index
    """Counted layer by layer: the rows of W, then b."""


class Goal(Document):
    """Everything in it must hold at once."""

    at_least: dict[Measure, float] = {}
    at_most: dict[Measure, float] = {}
    exactly: dict[Measure, float] = {}
    within_epochs: Epoch | None = None
    """The losses and accuracies must have been reached by this epoch."""
    settings: dict[str, JsonValue] = {}
    weights: list[WeightGoal] = []
    questions: list[Question] = []


class Lesson(Document):
    version: Literal[1]
    title: Text
    explanation: Text
    task: Text
    hints: list[Text] = []
    allow: list[Control]
    """The controls that the student may use. The server refuses all others."""
    locked: list[Control] = []
    """Controls that are shown but locked. The rest are hidden."""
    experiment: Experiment = Field(default_factory=Experiment)
    view: View = Field(default_factory=View)
    goal: Goal

    @property
    def starting_view(self) -> View:
        hidden = [control for control in get_args(Control) if control not in (*self.allow, *self.locked)]
        return self.view.model_copy(update={"locked": self.locked, "hidden": hidden})


_LESSON = TypeAdapter(Lesson)


def parse_lesson(raw: bytes) -> Lesson:
    if len(raw) > LONGEST_FILE:
        raise Problem("lesson_too_long", limit=LONGEST_FILE)
    try:
        return read(_LESSON, tomllib.loads(raw.decode("utf-8-sig")))
    except (ValueError, RecursionError) as error:
        raise Problem("not_toml", reason=str(error)) from None
