"""The one document that describes a run, for the page, links, REST, the command line and Python."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from glassnet.data.spec import Data
from glassnet.documents import Document, Seed, read
from glassnet.limits import LIMITS
from glassnet.training.choices import ModelChoices, TrainingChoices
from glassnet.training.edits import Edit


class Experiment(Document):
    version: Literal[1, 2] = 2
    """In version 1, a table has the textbook defaults, and a gate's copies do not follow a new label."""
    data: Data = Field(default_factory=Data)
    model: ModelChoices = ModelChoices()
    training: TrainingChoices = TrainingChoices()
    seed: Seed = 0
    """Decides the starting weights, the shuffles and the dropout masks."""
    edits: Annotated[list[Edit], Field(max_length=LIMITS.max_edits, fail_fast=True)] = []
    """In the order in which they were made."""
    score_test: bool = False
    """Whether the reply scores the test rows. Leave it off until the settings are final."""


_EXPERIMENT = TypeAdapter(Experiment)


def read_experiment(source: object) -> Experiment:
    """From JSON text or a plain dict."""
    return read(_EXPERIMENT, source)
